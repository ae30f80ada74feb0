// A plugin for the framework, which makes a new stack in two steps: its bucket for zips, and then all the rest.
// This moves the retained resources to the first step. A rollback of the second would leave a protected table behind
// on every try, whatever its DeletionPolicy.
const { join } = require('node:path');

module.exports = class FirstStep {
  constructor(framework) {
    this.hooks = { 'before:aws:package:finalize:saveServiceState': () => addRetainedResources(framework) };
  }
};

function addRetainedResources(framework) {
  const { coreCloudFormationTemplate: firstStep, compiledCloudFormationTemplate: whole } = framework.service.provider;
  for (const [id, resource] of Object.entries(whole.Resources)) {
    if (resource.DeletionPolicy?.startsWith('Retain')) firstStep.Resources[id] = globalThis.structuredClone(resource);
  }
  // The framework has written this file already. It deploys from memory, and deploy.sh from the file.
  const file = framework.getProvider('aws').naming.getCoreTemplateFileName();
  framework.utils.writeFileSync(join(framework.serviceDir, '.serverless', file), firstStep);
}

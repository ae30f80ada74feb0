service: bullrun
frameworkVersion: '4'
configValidationMode: error

plugins:
  - serverless-offline

# Parameters in lower case are deploy settings: see docs/deploy.md. The others name resources. The local stage gives
# them literal values, because `invoke local` would call CloudFormation to resolve a Ref.
params:
  default:
    keys: ''
    retentionDays: 30
    QueryTable: { Ref: QueryTable }
    SpillQueue: { Ref: SpillQueue }
  local:
    # The keys "local" and "local-admin".
    keys: >-
      local:caller:25bf8e1a2393f1108d37029b3df5593236c755742ec93465bbafa9b290bddcf6,
      local-admin:admin:8aa203921e9b2adba121fbbe07504a30a9c1a647dd4961c1a355947280016649
    QueryTable: bullrun-local-queries
    # Only the path counts: endpoints come from the SDK's own variables.
    SpillQueue: http://127.0.0.1/000000000000/bullrun-local-spill

provider:
  name: aws
  runtime: nodejs24.x
  architecture: arm64
  # Lambda gives CPU in proportion to memory, and a cold start is all CPU.
  memorySize: 1024
  timeout: 6
  versionFunctions: false
  logRetentionInDays: 30
  environment:
    POWERTOOLS_SERVICE_NAME: ${self:service}-${sls:stage}
  httpApi:
    authorizers:
      key:
        type: request
        functionName: authorizer
        payloadVersion: '2.0'
        enableSimpleResponses: true
        identitySource: [$request.header.Authorization]
        resultTtlInSeconds: 300

package:
  individually: true

functions:
  authorizer:
    handler: dist/functions/authorizer/index.handler
    package: { artifact: dist/functions/authorizer.zip }
    role: AuthorizerRole
    environment:
      KEYS: ${param:keys}

  straight:
    handler: dist/functions/straight/index.handler
    package: { artifact: dist/functions/straight.zip }
    role: StraightRole
    environment: &log-environment
      QUERY_TABLE: ${param:QueryTable}
      SPILL_QUEUE_URL: ${param:SpillQueue}
      LOG_RETENTION_DAYS: ${param:retentionDays}
    events:
      - httpApi: { method: GET, path: /v1/straight, authorizer: { name: key } }
      - httpApi: { method: POST, path: /v1/straight, authorizer: { name: key } }

  expectation:
    handler: dist/functions/expectation/index.handler
    package: { artifact: dist/functions/expectation.zip }
    role: ExpectationRole
    environment: *log-environment
    events:
      - httpApi: { method: GET, path: /v1/niuniu/expectation, authorizer: { name: key } }
      - httpApi: { method: POST, path: /v1/niuniu/expectation, authorizer: { name: key } }

resources:
  - Resources:
      QueryTable:
        Type: AWS::DynamoDB::Table
        DeletionPolicy: Retain
        UpdateReplacePolicy: Retain
        Properties:
          BillingMode: PAY_PER_REQUEST
          AttributeDefinitions:
            - { AttributeName: shard, AttributeType: S }
            - { AttributeName: id, AttributeType: S }
          KeySchema:
            - { AttributeName: shard, KeyType: HASH }
            - { AttributeName: id, KeyType: RANGE }
          TimeToLiveSpecification: { AttributeName: expiresAt, Enabled: true }
          PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true }

      SpillDeadLetters: &dead-letters
        Type: AWS::SQS::Queue
        Properties:
          MessageRetentionPeriod: 1209600 # 14 days, the most that SQS allows
          SqsManagedSseEnabled: true

      SpillQueue:
        Type: AWS::SQS::Queue
        Properties:
          MessageRetentionPeriod: 1209600
          SqsManagedSseEnabled: true
          VisibilityTimeout: 180 # six times the timeout of drain
          RedrivePolicy:
            deadLetterTargetArn: { Fn::GetAtt: [SpillDeadLetters, Arn] }
            maxReceiveCount: 480 # rides out a day's outage
  - ${file(stack/roles.yml)}

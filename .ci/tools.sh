# Sourced by the steps that use tools which share no code with ours. It installs them once, and sets $tools and $scratch.

# moto-server.py changes parts of moto that are not its public interface, so moto is held to one minor version.
conda_packages='cfn-lint moto=5.1 flask flask-cors awscli=2 nodejs=24 cmake make'
npm_packages='aws-lambda-ric@4.0.2 npm@12'

tools=$PWD/.cache/tools
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

install_tools() {
  for program in micromamba g++ xz; do
    command -v "$program" > /dev/null || { echo "This step needs $program on PATH to install its tools." >&2; exit 1; }
  done
  rm -rf "$tools"
  # shellcheck disable=SC2086
  micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge $conda_packages
  # The runtime client compiles an addon, against the headers of that Node so that nothing is downloaded.
  # shellcheck disable=SC2086
  PATH=$tools/bin:$PATH CPATH=$tools/include npm_config_nodedir=$tools \
    npm install --prefix "$tools/runtime" --no-audit --no-fund --loglevel=error $npm_packages
}

if [ "$(cat "$tools/installed" 2> /dev/null)" != "$conda_packages $npm_packages" ]; then
  echo '== Installing the tools'
  install_tools
  echo "$conda_packages $npm_packages" > "$tools/installed"
fi

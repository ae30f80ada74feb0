# Sourced by the steps that use tools which share no code with ours. It installs them once, and starts moto.
# It sets $tools and $scratch, and points the AWS_ variables at moto.

# moto-server.py changes parts of moto that are not its public interface, so moto is held to one minor version.
conda_packages='cfn-lint moto=5.1 flask flask-cors awscli=2 nodejs=24 cmake make'
runtime_client=aws-lambda-ric@4.0.2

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
  # This compiles an addon, against the headers of that Node so that nothing is downloaded.
  PATH=$tools/bin:$PATH CPATH=$tools/include npm_config_nodedir=$tools \
    npm install --prefix "$tools/runtime" --no-audit --no-fund --loglevel=error "$runtime_client"
}

if [ "$(cat "$tools/installed" 2> /dev/null)" != "$conda_packages $runtime_client" ]; then
  echo '== Installing the tools'
  install_tools
  echo "$conda_packages $runtime_client" > "$tools/installed"
fi

port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
unset "${!AWS_@}"
export AWS_ENDPOINT_URL=http://127.0.0.1:$port AWS_EC2_METADATA_DISABLED=true AWS_REGION=us-east-1
export AWS_ACCESS_KEY_ID=local AWS_SECRET_ACCESS_KEY=local

MOTO_ACCOUNT_ID=000000000000 "$tools/bin/python" .ci/moto-server.py --host 127.0.0.1 --port "$port" > "$scratch/moto.log" 2>&1 &
moto=$!
trap 'kill "$moto" 2> /dev/null || true; rm -rf "$scratch"' EXIT
give_up_at=$((SECONDS + 120))
until curl --silent --fail --max-time 30 "$AWS_ENDPOINT_URL/moto-api/" > /dev/null; do
  if ! kill -0 "$moto" 2> /dev/null || [ "$SECONDS" -gt "$give_up_at" ]; then
    echo 'moto did not start:' >&2
    cat "$scratch/moto.log" >&2
    exit 1
  fi
  sleep 0.5
done

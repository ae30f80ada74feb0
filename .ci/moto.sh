# Sourced by the steps that need moto. It starts one, and points the AWS_ variables at it.
. .ci/tools.sh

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

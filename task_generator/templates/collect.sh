# Copy the agent's JSON logs to where the verifier sees them, under any POSIX sh.
# The agent's processes may still be running.
from=/logs/agent artifacts=/logs/artifacts
to=$artifacts/agent-logs
command -v cp >/dev/null || exit 1
if [ -L $artifacts ] || [ ! -d $artifacts ]; then rm -f $artifacts; mkdir -p $artifacts; fi
# Shut the agent out until the end. Then give all back, or a host that is not root could not move it.
owner=$(ls -ldn $artifacts | { read -r _ _ user group _; echo "$user:$group"; })
trap 'chmod -R a+rX $artifacts; chown -hR $owner $to; chmod 1777 $artifacts; chown $owner $artifacts' EXIT
chown 0:0 $artifacts; chmod 755 $artifacts
# Set aside whatever the agent left under our name.
n=0; while [ -L $artifacts/.old-$n ] || [ -e $artifacts/.old-$n ]; do n=$((n + 1)); done
if [ -L $to ] || [ -e $to ]; then mv $to $artifacts/.old-$n; fi
mkdir -m 755 $to || exit 1
# Copying stops just past the grader's size limit, and well before Harbor's time limit.
limit=268435456 deadline=$(($(date +%s) + 30))
if [ -n "$BASH_VERSION" ]; then set -o posix; fi # Then it counts blocks of 512 bytes, as the others do.
trap '' XFSZ; ulimit -f $((limit / 512 + 1))
[ -L $from ] || for file in $from/trajectory.json $from/*.json $from/.*.json $from/.json; do
  copy=$to/${file##*/}
  if [ ! -f "$file" ] || [ -L "$file" ] || [ -e "$copy" ]; then continue; fi
  if [ "$(date +%s)" -gt $deadline ]; then break; fi
  # With -RP, a link or a pipe swapped in after the test is not opened.
  if cp -RP "$file" $to/ || [ ! -f "$file" ]; then continue; fi
  # A log that could not be copied must not pass for no answer. One that is too large must stay so.
  [ "$(ls -ldn "$file" | { read -r _ _ _ _ size _; echo "$size"; })" -gt $limit ] || exit 1
  dd if=/dev/null of="$copy" bs=1 seek=$((limit + 1)) || exit 1
done
echo done >$to/.collected || { rm -f $to/.collected; exit 1; }
rm -rf $artifacts/.old-$n

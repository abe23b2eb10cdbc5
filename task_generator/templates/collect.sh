# Copy the agent's JSON logs to where the verifier sees them. The agent's processes may still be running.
from=/logs/agent artifacts=/logs/artifacts
to=$artifacts/agent-logs old=$artifacts/.old-$RANDOM$RANDOM$RANDOM
command -v cp >/dev/null || exit 1
if [ -L $artifacts ] || [ ! -d $artifacts ]; then rm -f $artifacts; mkdir -p $artifacts; fi
# Shut the agent out, and set aside whatever it left under our name.
chown 0:0 $artifacts; chmod 755 $artifacts
if [ -L $to ] || [ -e $to ]; then mv $to $old; fi
mkdir -m 755 $to || exit 1
# Copying stops just past the grader's size limit, and well before Harbor's time limit.
trap '' XFSZ; ulimit -f 262145; shopt -s dotglob
[ -L $from ] || for file in $from/trajectory.json $from/*.json; do
  [ $SECONDS -lt 30 ] || break
  # With -RP, a link or a pipe swapped in after the test is not opened.
  if [ -f "$file" ] && [ ! -L "$file" ] && [ ! -e "$to/${file##*/}" ]; then cp -RP "$file" $to/; fi
done
echo done > $to/.collected || { rm -f $to/.collected; exit 1; }
chmod 1777 $artifacts; rm -rf $old; chmod -R a+rX $artifacts

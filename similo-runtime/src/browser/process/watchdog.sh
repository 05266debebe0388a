# Reads a process group's id, waits for its input to close, then ends the group and removes the folder $1.
trap '' INT TERM HUP
read -r group
read -r _
[ -n "$group" ] && kill -s KILL -- "-$group"
# A dying browser may still be writing.
for pause in 0.05 0.2 1; do
    rm -rf "$1" && exit
    sleep "$pause"
done

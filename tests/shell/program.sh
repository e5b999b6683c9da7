# --dispatch-program: the example, the protocol, and programs that go wrong.
# shellcheck disable=SC2016 # the programs' variables are their own
. "$SOURCE/tests/shell/tap"
. "$SOURCE/tests/shell/town"

example=$SOURCE/man/examples/nearest.py
taxisim generate --rate 120 --length 3h --city-size 5km -o plane.csv
awk -F, -v OFS=, 'NR == 1 { print $0, "earliest_pickup,passengers,wheelchair"; next }
    { print $0, NR % 4 ? "" : $2 + 900 + NR * 7, 1 + NR % 5, NR % 9 == 0 }' plane.csv >booked.csv
awk -F, 'NR == 1 { print "request_time,duration,origin,destination"; next }
    { printf "%s,%s,z%d,z%d\n", $2, $3, $4 / 1000, $6 / 1000 }' plane.csv >zones.csv
town_map >town.opl
town_trips 300 streets >town.csv

# equals_nearest ARGUMENT...: rider for rider and event for event.
equals_nearest() {
    taxisim run "$@" --riders riders1 --events events1 --format csv >result1
    taxisim run "$@" --riders riders2 --events events2 --format csv \
        --dispatch-program "$example" >result2
    grep -q ,served, riders1
    cmp riders1 riders2
    cmp events1 events2
    sed s/,nearest,/,program,/ result1 | cmp - result2
}
check "the example has under 50 lines" test "$(wc -l <"$example")" -lt 50
check_with python3 "it equals nearest with taxis to spare" equals_nearest plane.csv -t 40
check_with python3 "and with too few" equals_nearest plane.csv -t 10
check_with python3 "and with a backlog" equals_nearest plane.csv -t 5 --patience inf
check_with python3 "and in zones" equals_nearest zones.csv -t 15
check_with python3 "and with bookings, parties and wheelchairs" \
    equals_nearest booked.csv -t 18 --seats 4 --accessible 30%
check_with "python3 osmium" "and on roads" equals_nearest town.csv -t 4 --roads town.opl

same_study() {
    taxisim "$@" --replications 3 -j 3 --format csv >result1
    taxisim "$@" --replications 3 -j 3 --format csv --dispatch-program "$example" >result2
    sed s/,nearest,/,program,/ result1 | cmp - result2
}
check_with python3 "and in sweep, on threads" same_study sweep plane.csv -t 10,20
check_with python3 "and in size" same_study size plane.csv --to 1h

audit() {
    taxisim run "$@" -t 8 --to 90m --patience 8m --dispatch-program "$SOURCE/tests/shell/auditor.py"
}
check_with python3 "news, shortlists and drives agree" audit plane.csv
check_with python3 "also with bookings and seats" audit booked.csv --seats 4 --accessible 50%

# Two taxis at home; riders 100 m and 5 km away; 10 m/s. Times gain 86400.
printf '%s\n' x,y,seats 0,0,4 0,0,1 >fleet.csv
printf '%s\n' request_time,duration,origin_x,origin_y,dest_x,dest_y,passengers \
    10,600,100,0,900,0,2 20,600,5000,0,900,0,1 >two.csv

# script COMMANDS: writes the program "rule".
script() {
    printf '#!/bin/sh\necho $$ >pid\n%s\n' "$1" >rule
    chmod +x rule
}

# each_turn COMMANDS: a program that runs them, with $time and $cause set.
each_turn() {
    script 'while IFS=, read -r kind time cause rest; do
        [ "$kind" = decide ] || continue
        '"$1"'
    done'
}

run_rule() {
    taxisim run two.csv --fleet fleet.csv --speed 10m/s --warmup 0 --reposition stay \
        --patience 5m --dispatch-program rule "$@"
}

rows() {
    script 'while read -r row; do
        echo "$row" >>heard
        case $row in
        decide,86410,*) printf "taxis,1,5\ndrive,2,1\r\nassign, 1, 1\nriders,1,5\ndone\n" ;;
        decide,86420,*) printf "wake,86500\nwake,86600\ndone\n" ;;
        decide,*) echo done ;;
        esac
    done'
    run_rule
    sed 1d heard >got
    grep '^start,1,2,[0-9]*$' heard
    diff - got <<END
taxi,1,86400,idle,0,0,,0,0,,4,1
taxi,2,86400,idle,0,0,,0,0,,1,1
rider,1,86410,86710,100,0,,900,0,,2,0
decide,86410,rider,1
taxis,1,10
drive,inf
riders
taxi,1,86410,pickup,0,0,,100,0,,4,1
taxi,1,86420,occupied,100,0,,900,0,,4,1
rider,2,86420,86720,5000,0,,900,0,,1,0
decide,86420,rider,2
decide,86600,wake,
END
}
check "the rows are as documented, and tell only of the present" rows

zone_names() {
    script 'tee heard | while read -r row; do case $row in decide*) echo done ;; esac; done'
    sed 's/z0/"a, ""b"""/g' zones.csv >named.csv
    taxisim run named.csv -t 3 --dispatch-program rule
    grep '^rider,.*,"a, ""b""",' heard
}
check "zones' names are quoted" zone_names

always_waking() {
    each_turn 'printf "wake,%s\ndone\n" $((time + 3600))'
    run_rule --patience inf --riders riders.csv
    [ "$(grep -c ,lost, riders.csv)" = 2 ]
}
check "a program that always asks to be woken does not run for ever" always_waking

# fails PATTERN ARGUMENT...: with no file written, and no program left.
fails() {
    reason=$1
    shift
    rm -f new
    echo old >kept
    exits 1 "^taxisim: dispatch program rule.*$reason" run_rule -o kept --riders new "$@"
    [ "$(cat kept)" = old ]
    [ ! -e new ]
    [ -z "$(find . -name '.taxisim-*')" ]
    exits 1 . kill -0 "$(cat pid)"
}

# refuses LINES PATTERN: a program that writes them in every turn.
refuses() {
    each_turn "printf '$1\\ndone\\n'"
    fails "$2"
}
while IFS='|' read -r lines complaint; do
    check "refused: $complaint" refuses "$lines" "$complaint"
done <<'END'
assign,3,1|at time 86410 with 2 taxis: line 1 of its output, 'assign,3,1': there is no such taxi
assign,1,2|no such rider has called
taxis,2,1|'taxis,2,1': no such rider
assign,2,1|no room for the party
assign,1,1\nassign,2,1|line 2 .*has a taxi already
wake,86409|that time has passed
wake,86415|at time 86415 .*that time has passed
assign,0,1|'assign,0,1': expected assign,TAXI,RIDER
assign,1|'assign,1': expected assign
assign,1,1,1|'assign,1,1,1': expected assign
assign,1.5,1|'assign,1.5,1': expected assign
wake,nan|expected wake,TIME
taxis,1,1001|N from 1 to 1000
hello|other output belongs on standard error
done\0|not text
%0300d|'0*\.\.\.': the line is longer than 200
%09000d|longer than 200 bytes
done|after its last done
END

# second_turn LINE PATTERN
second_turn() {
    each_turn "[ \$time = 86410 ] && echo assign,1,1 || echo $1; echo done"
    fails "line 3 .*$2"
}
check "refused: a busy taxi" second_turn assign,1,2 "the taxi has a rider"
check "refused: a taxi too far away" second_turn assign,2,2 "after the rider's deadline"

kept_for_booking() {
    printf '%s\n' request_time,earliest_pickup,duration,origin_x,origin_y,dest_x,dest_y \
        0,600,60,0,0,100,0 200,,900,0,0,9000,0 >booking.csv
    head -n 2 fleet.csv >one.csv
    each_turn 'printf "assign,1,1\ndone\n"'
    exits 1 "late for a booking" taxisim run booking.csv --fleet one.csv \
        --speed 10m/s --warmup 0 --dispatch-program rule
}
check "refused: a job that would miss a booking" kept_for_booking

# breaks COMMANDS PATTERN ARGUMENT...
breaks() {
    script "$1"
    shift
    fails "$@"
}
check "a crash" breaks 'kill -9 $$' "killed by signal 9"
check "a failure" breaks 'exit 3' "exited with status 3"
check "an early exit" breaks 'echo done' "at time 86420 .*exited before the run was over"
check "a failure at the end" breaks 'echo done; echo done; cat >/dev/null; exit 4' \
    "at the end of a run: it exited with status 4"
check "silence" breaks 'exec sleep 60' "did not say done.*flush" --dispatch-timeout 1s
check "endless questions" breaks 'exec yes drive,1,1' "did not say done" --dispatch-timeout 1s
check "no exit" breaks 'echo done; echo done; exec sleep 60' "did not exit" --dispatch-timeout 1s

in_studies() {
    script 'exit 3'
    exits 1 "status 3" taxisim size plane.csv -j 3 --dispatch-program rule
    exits 1 "status 3" taxisim sweep plane.csv -t 5,9 -j 3 --dispatch-program rule
    exits 1 "status 3" taxisim shifts plane.csv -j 3 --dispatch-program rule
}
check "a failure ends size, sweep and shifts" in_studies

cannot_start() {
    exits 1 "No such file" taxisim run --dispatch-program missing
    exits 1 "no arguments" taxisim run --dispatch-program "sh rule"
    exits 1 "not a file" taxisim run --dispatch-program .
    exits 1 "chmod +x" taxisim run --dispatch-program two.csv
    echo '#!/no/such/interpreter' >lost
    chmod +x lost
    exits 1 "dispatch program lost" taxisim run --dispatch-program lost
    exits 2 "cannot be used together" taxisim run --dispatch fifo --dispatch-program lost
    exits 2 "not 'program'" taxisim run --dispatch program
    exits 2 "is an input" taxisim run --dispatch-program lost -o lost
}
check "programs that cannot start" cannot_start

shards() {
    each_turn 'echo done'
    set -- sweep plane.csv -t 5,9 --replications 1 --dispatch-program rule
    taxisim "$@" --shard 1/2 -o 1.shard
    taxisim "$@" --shard 2/2 -o 2.shard
    taxisim "$@" >whole
    taxisim merge 1.shard 2.shard | cmp - whole
    echo '# changed' >>rule
    taxisim "$@" --shard 2/2 -o 2.shard
    exits 1 2.shard taxisim merge 1.shard 2.shard
}
check "shards merge only with those of the same program" shards

# The classic traces. The expected ones are the output of the Python scripts.
. "$SOURCE/tests/shell/tap"

gives() {
    file=$1
    shift
    taxisim "$@" | cmp - "$SOURCE/tests/data/$file.txt"
}

ends() {
    lines=$1 last=$2
    shift 2
    taxisim "$@" >trace
    [ "$(wc -l <trace)" -eq "$lines" ]
    [ "$(tail -n 1 trace)" = "*** end of $last ***" ]
}

check "two taxis, seed 10" gives seed10 -t 2 -s 10
check "seed 24" gives seed24 -s 24 -e 160
check "argparse's spellings" gives seed24 --s=+2_4 -e=160 --tax 3
check "a negative seed past 64 bits" \
    gives huge_seed -t 2 -s -123456789012345678901234567890
check "the uniform model" gives uniform --model uniform --format ko \
    -s 7 -t 3 --max-trips 4 --departure-interval 2
check "end time 0" ends 1 "simulation time: 3 events pending" -e 0
check "no taxis" ends 1 "events" -t 0
check "negative values" ends 1 "simulation time: 0 events pending" -t -2 -e -1
check "the event past the end is shown" \
    ends 3 "simulation time: 3 events pending" -s 24 -e 1
check "the last event at the end time" \
    ends 31 "simulation time: 0 events pending" -s 24 -e 152

data_formats() {
    taxisim -s 24 --format csv | sed -n '1p;3p' >got
    taxisim -s 24 --format jsonl | sed -n 2p >>got
    printf '%s\n' time,taxi,action '5,0,pick up passenger' \
        '{"time":5,"taxi":0,"action":"pick up passenger"}' | cmp - got
}
check "csv and jsonl" data_formats

unseeded() {
    taxisim -t 9 -e 500 >a
    taxisim -t 9 -e 500 >b
    differ a b
}
check "runs without a seed differ" unseeded

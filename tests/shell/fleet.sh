# The fleet model's rules, on cases small enough to work out by hand.
. "$SOURCE/tests/shell/tap"

# trips ROW...: time, ride, and from and to along a line. A taxi does 10 m/s.
trips() {
    echo request_time,duration,origin_x,dest_x,origin_y,dest_y >trips.csv
    printf '%s,0,0\n' "$@" >>trips.csv
}

fleet() {
    echo y,x,shift_start,shift_end >fleet.csv
    printf '0,%s\n' "$@" >>fleet.csv
}

run() {
    taxisim run trips.csv --fleet fleet.csv --speed 10m/s --reposition stay "$@"
}

# riders "TAXI:WAIT ..." OPTION...
riders() {
    wanted=$1
    shift
    run --riders riders.csv "$@"
    got=$(awk -F, 'NR > 1 { printf "%s:%s ", $3, $4 == "" ? "lost" : $4 + 0 }' riders.csv)
    [ "$got" = "$wanted " ]
}

ties() {
    trips 0,50,0,0 0,50,0,0 0,50,0,0
    fleet 100 -100
    riders "1:10 2:10 1:60"
}
check "equidistant taxis go by number, and equal riders by row" ties

limits() {
    trips 0,50,3000,0
    fleet 0
    riders "1:300" --patience 5m
    riders ":lost" --patience 299.999
    [ "$(field service_level run)" = 1 ]
    [ "$(field service_level run --within 299.999)" = 0 ]
}
check "patience and --within include their limits" limits

only_measures() {
    taxisim run -t 280 --within 5m --riders five.csv
    taxisim run -t 280 --within 15m --riders fifteen.csv
    cmp five.csv fifteen.csv
}
check "--within changes no rider's taxi or wait" only_measures

losses() {
    trips 0,1000,0,0 1,10,0,0 2,10,0,0 3,10,0,0
    fleet 0
    [ "$(field service_level run)" = 0.25 ]
    [ "$(field wait_p90_s run)" = 0 ]
    run | unwrapped | grep "longest 0 s; 3 (75.0%) are lost"
    [ "$(field served run --patience inf)" = 4 ]
    [ "$(field wait_max_s run --patience inf)" = 1017 ]
}
check "lost riders count against the level, and stand beside waits" losses

rules() {
    trips 0,100,0,0 1,10,500,0 2,10,100,0
    fleet 0
    riders "1:0 1:169 1:108"
    riders "1:0 1:149 1:168" --dispatch fifo
}
check "nearest and fifo choose differently" rules

batch() {
    trips 1,500,400,0 2,500,-600,0
    fleet 0 1000
    riders "1:40 2:160"
    riders "2:89 1:88" --dispatch batch
    riders "2:69 1:68" --dispatch batch --batch-interval 10s
}
check "batch finds the matching that greed misses" batch

crowd() {
    trips $(yes 0,60,0,0 | head -n 100)
    fleet $(yes 0 | head -n 100)
    [ "$(field wait_max_s run --dispatch batch)" = 0 ]
}
check "one batch serves a whole crowd at one kerb" crowd

starving() {
    # The taxi always has a rider at its door, and the first is 200 s away.
    trips 0,25,2000,0 $(awk 'BEGIN { for (t = 0; t < 7200; t += 30) print t ",25,0,0" }')
    fleet 0
    run --dispatch batch --patience inf --riders riders.csv
    holds "$(sed -n 2p riders.csv | cut -d, -f4) < 1800"
}
check "batch does not let an old request starve" starving

shifts() {
    trips 0,100,0,0 50,10,0,0 200,10,0,0 300,10,0,0
    fleet 0,,20 0,150,300
    riders "1:0 2:100 2:0 :lost" --patience inf
    # Up to the last request: all 100 s of taxi 1, and 20 s of taxi 2's 150.
    [ "$(field occupied_share run)" = 0.48 ]
}
check "shifts, and a rider whom no taxi will ever take" shifts

boarding() {
    trips 0,100,0,0 0,100,0,0
    fleet 0
    riders "1:0 1:130" --boarding 30s
    [ "$(field occupied_share run --boarding 30s)" = 1 ]
}
check "boarding is occupied time, and same-place rides are rides" boarding

warmup() {
    trips 0,150,0,0 200,100,0,0
    fleet 0
    [ "$(field requests run --warmup 100)" = 1 ]
    [ "$(field occupied_share run --warmup 100)" = 0.5 ]
    [ "$(field requests run --from=-5000 --warmup 100)" = 1 ]
    [ "$(field requests run --from 200)" = 1 ]
    [ "$(field requests run --to 200)" = 1 ]
}
check "a ride across the warm-up counts for its part inside" warmup

one_instant() {
    trips 5,,0,0 5,,0,0
    fleet 0
    riders "1:0 1:0"
    [ "$(field idle_share run)" = 1 ]
}
check "the shares sum to 1 with everything at one instant" one_instant

revenue() {
    printf '%s\n' request_time,duration,origin,destination,fare \
        0,1800,a,a,12 0,1800,a,a,99 1800,1800,a,a,8 >trips.csv
    printf '%s\n' origin,destination,seconds a,b,60 >links.csv
    [ "$(field revenue_per_taxi_hour taxisim run trips.csv -t 1 \
        --travel-times links.csv)" = 40 ]
}
check "revenue is served riders' whole fares, over the half hour of demand" revenue

roads() {
    printf '%s\n' request_time,origin,destination 0,c,d 0,d,a >trips.csv
    printf '%s\n' origin,destination,seconds a,b,60 b,c,40 a,c,500 c,d,7 >links.csv
    printf '%s\n' zone a >fleet.csv
    taxisim run trips.csv --fleet fleet.csv --travel-times links.csv \
        --patience inf --riders riders.csv --events events.csv
    grep '^1,served,1,100.000,7.000' riders.csv
    grep '^2,lost' riders.csv
    printf '%s\n' time,taxi,state,id,zone,repaired,passengers,charge \
        0.000,1,idle,,a,0,0, 0.000,1,pickup,1,a,0,0, \
        100.000,1,occupied,1,c,0,1, 107.000,1,idle,,d,0,0, | cmp - events.csv
}
check "a road graph gives shortest paths, one way" roads

same_bytes() {
    taxisim generate --length 3h -s 0 -o city.csv
    taxisim run city.csv -t 9 -s 0 --format csv >a
    taxisim run --length 3h -t 9 -s 0 --format csv | cmp - a
    { head -n 1 city.csv && sed 1d city.csv | sort -t, -k4,4; } |
        TZ=Asia/Tokyo taxisim run - -t 9 -s 0 --format csv | cmp - a
    taxisim run city.csv -t 9 -s 1 --format csv >b
    differ a b
}
check "the same command gives the same bytes, whatever the row order" same_bytes

follows_demand() {
    awk 'BEGIN { print "request_time,origin_x,origin_y,dest_x,dest_y"
        for (i = 0; i < 600; i++) print 30 * i ",0,0,6000," i % 7 * 100 }' >trips.csv
    set -- taxisim run trips.csv -t 90 --speed 10m/s
    holds "$(field service_level "$@" --reposition stay) < 0.2"
    holds "$(field service_level "$@") > 0.95"
}
check "repositioning brings taxis back against a one-way flow" follows_demand

scaled() {
    set -- taxisim run --city uniform --length 10h -t 60
    all=$(field requests "$@")
    near "$(field requests "$@" --scale 0.5) / $all" 0.5 0.03
    near "$(field requests "$@" --scale 2.2) / $all" 2.2 0.03
}
check "--scale thins and grows the demand" scaled

spread() {
    awk 'BEGIN { print "request_time,duration,origin,destination"
        for (i = 0; i < 40; i++) print "2022-05-16 08:" 15 + i % 2 * 15 ",60,a,b" }' >trips.csv
    taxisim run trips.csv --riders riders.csv | grep "rounded to 15 min"
    [ "$(cut -d, -f6 riders.csv | grep ' 08:[1-4]' | sort -u | wc -l)" -eq 40 ]
    # Chicago rounds to the nearest tick, so half come before the first.
    sed '1s/.*/Trip Start Timestamp,Trip Seconds,Pickup Community Area,Dropoff Community Area/' \
        trips.csv >chicago.csv
    taxisim run chicago.csv --riders riders.csv
    cut -d, -f6 riders.csv | sed '1d; s/.* //' | sort >times
    awk '$0 < "08:07:30" || $0 > "08:37:30" { exit 1 }' times
    [ "$(grep -c '^08:0\|^08:1[0-4]' times)" -ge 5 ]
    taxisim run trips.csv --riders riders.csv --no-spread
    [ "$(cut -d, -f6 riders.csv | sort -u | wc -l)" -eq 3 ]
}
check "rounded times are spread, unless asked not to be" spread

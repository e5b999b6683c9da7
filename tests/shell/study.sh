# size, sweep, shards, merge and bound.
. "$SOURCE/tests/shell/tap"

taxisim generate --length 10h --rate 200 -o city.csv
sweep() {
    taxisim sweep city.csv -t 40:80:20 --dispatch nearest,batch --replications 3 "$@"
}

table() {
    sweep --format csv -j 1 >one.csv
    sweep --format csv -j 5 | cmp - one.csv
    [ "$(column taxis one.csv)" = "40 60 80 40 60 80" ]
    set -- $(column service_level one.csv) $(column service_level_diff one.csv)
    holds "$7 == 0 && ($3 - $1 - $9) ^ 2 < 1e-20 && $9 > 0"
    [ "$(field service_level taxisim run city.csv -t 60 --replications 3)" = "$2" ]
}
check "sweep pairs its settings, with the same bytes on any threads" table

# Ten rides overlap, and none can wait.
exact_size() {
    awk 'BEGIN { print "request_time,duration,origin_x,origin_y,dest_x,dest_y"
        for (i = 0; i < 100; i++) print int(i / 10) * 3600 + i % 10 ",600,0,0,0,0" }' >peaks.csv
    set -- taxisim size peaks.csv --patience 0
    [ "$(field taxis "$@")" = 9 ]
    [ "$(field taxis "$@" --share 100%)" = 10 ]
    [ "$(field peak_rides "$@")" = 10 ]
}
check "size finds a fleet that is known exactly" exact_size

sized() {
    taxisim size city.csv --replications 4 --format csv -j 1 >one.csv
    taxisim size city.csv --replications 4 --format csv -j 3 | cmp - one.csv
    taxis=$(column taxis one.csv)
    holds "$(column service_level_low one.csv) >= 0.9 && $(column taxis_low one.csv) <= $taxis"
    holds "$(field service_level taxisim run city.csv -t $((taxis * 85 / 100))) < 0.9"
    taxisim size city.csv --replications 2 | unwrapped |
        grep "taxis on duty at once.*only the demand that was served. $"
    [ "$(taxisim size city.csv --replications 2 --scale 1,2 --format csv | wc -l)" -eq 3 ]
}
check "size confirms its answer" sized

steady() {
    taxisim "$@" large.csv --patience 2m --within 2m
}

# level_of TAXIS OPTION...: on seeds that the search did not use.
level_of() {
    field service_level steady run -s 9 --replications 4 -t "$@"
}

sized_by_a_line() {
    taxisim generate --city uniform --city-size 5km --rate 6000 --length 90m -o large.csv
    steady size --format csv -j 1 >one.csv
    steady size --format csv -j 3 | cmp - one.csv
    holds "$(column replications one.csv) < 10"
    holds "$(level_of $(($(column taxis_low one.csv) - 1))) < 0.9"
    for end in taxis:1 taxis_optimistic:0.75 taxis_pessimistic:1.25; do
        taxis=$(column "${end%:*}" one.csv)
        holds "$(level_of "$taxis" --empty-time "${end#*:}") >= 0.9"
        holds "$(level_of $((taxis * 97 / 100)) --empty-time "${end#*:}") < 0.9"
    done
    [ "$(field replications steady size --replications 7)" = 7 ]
}
check "a steady city is sized in fewer runs, and as well" sized_by_a_line
check "a target out of reach gives the best level and the reason" \
    exits 1 "best found is .*batch-interval" \
    taxisim size --length 1h --dispatch batch --within 1s --replications 2

reported_run() {
    taxisim size --length 6h --replications 1 --scale 1.5 --riders riders.csv --format json >size.json
    requests=$(sed -n 's/^  "requests": \(.*\),/\1/p' size.json)
    grep "{\"day\": \"day 1\", \"requests\": $requests," size.json
    [ "$(wc -l <riders.csv)" -eq $((requests + 1)) ]
}
check "size shows the run that it reports" reported_run

wide() {
    taxisim sweep city.csv -t 40,1040 --dispatch nearest,batch --reposition demand,stay \
        --batch-interval 70s,80s --patience 610,620 --boarding 61,62 --within 301,302 \
        --speed 20km/h,21km/h --scale 0.5,0.25 --to 1h --replications 1 | unwrapped |
        grep "runs from .*, scale 0.2*5) to .*, scale 0.2*5). $"
}
check "the headline of a wide sweep names every setting" wide

two_factors() {
    set -- sweep --rate 100 --length 6h -t 10,20 --dispatch nearest,fifo --replications 2
    taxisim "$@" | grep -q 'against nearest'
    taxisim "$@" --format csv >s.csv
    [ "$(column baseline_row s.csv)" = "1 2 1 2" ]
    # shellcheck disable=SC2046
    set -- $(column service_level s.csv) $(column service_level_vs_baseline s.csv)
    near "$4 - $2" "$8" 1e-9
    [ "$6" = 0 ]
}
check "rules are compared at equal fleet size" two_factors

cheapest() {
    set -- sweep --rate 100 --length 6h --replications 3 --cost-per-hour 20
    taxisim "$@" -t 200,3,100 | unwrapped | grep -q 'The cheapest.* is 100 taxis'
    taxisim "$@" -t 2,3 | grep -q 'No setting'
}
check "with costs, a sweep names the cheapest setting that passes" cheapest

shards() {
    for part in 1 2 3 4; do
        sweep --shard $part/4 -o $part.shard
    done
    for format in text csv json; do
        sweep --format $format >whole
        taxisim merge 3.shard 1.shard 4.shard 2.shard --format $format | cmp - whole
    done
}
check "merged shards equal the whole sweep" shards

bad_shards() {
    exits 1 "missing: 2/4, 4/4" taxisim merge 1.shard 3.shard
    cp 2.shard again
    exits 1 "2/4 is repeated: 2.shard and again" taxisim merge 2.shard again
    sed '$d' 2.shard >short
    exits 1 "short:.*cut short" taxisim merge 1.shard short 3.shard 4.shard
    sed '/^run/s/7/8/' 2.shard >altered
    exits 1 "altered:.*damaged" taxisim merge 1.shard altered 3.shard 4.shard
    sweep --shard 2/4 --seed 2 -o other
    exits 1 "other is from another study" taxisim merge 1.shard other
    sed '5s/,[0-9.]*$/,1/' city.csv >city2.csv
    mv city2.csv city.csv
    sweep --shard 2/4 -o other
    exits 1 "other is from another study" taxisim merge 1.shard other
    sed '1s/,2,/,3,/' 1.shard >future
    exits 1 "newer taxisim" taxisim merge future
    exits 1 "not a shard" taxisim merge city.csv
}
check "merge names the shards that it refuses" bad_shards

other_distances() {
    for km in 2 3; do
        cat >metered.csv <<EOF
request_time,duration,distance_km,origin_x,origin_y,dest_x,dest_y
0,300,$km,0,0,1500,0
600,300,2,1500,0,0,0
EOF
        taxisim sweep metered.csv -t 1,2 --shard $((km - 1))/2 -o $km.part
    done
    exits 1 "3.part is from another study" taxisim merge 2.part 3.part
}
check "shards of files that differ only in distances do not merge" other_distances

# Made up: two settings, two replications, and t(1) = 12.7062.
stored() {
    taxisim merge "$SOURCE/tests/data/version1.shard" --format csv >old.csv
    [ "$(column service_level old.csv)" = "0.51 0.725" ]
    near "$(column service_level_high old.csv | cut -d' ' -f1)" 0.637062 1e-6
    near "$(column service_level_diff_low old.csv | cut -d' ' -f2)" 0.024407 1e-6
}
check "a version 1 shard opens" stored

# Written by release 1.0, with the table that it merged them to.
released() {
    taxisim merge "$SOURCE"/tests/data/released-[12].shard --format csv >now.csv
    columns=$(head -n 1 "$SOURCE/tests/data/released.csv" | tr , '\n' | wc -l)
    cut -d, -f "1-$columns" now.csv | cmp - "$SOURCE/tests/data/released.csv"
}
check "released shards merge to the same columns and figures" released

# Giving the third ride its nearest taxi would leave none for the fourth.
foresight() {
    cat >four.csv <<EOF
request_time,duration,origin_x,origin_y,dest_x,dest_y
0,100,0,1000,0,0
0,100,2500,1000,2500,0
300,100,1000,0,1000,1000
300,100,-1000,0,-1000,1000
EOF
    [ "$(field taxis taxisim bound four.csv --speed 10m/s)" = 2 ]
    [ "$(field taxis taxisim bound four.csv --speed 6m/s)" = 3 ]
    [ "$(field taxis taxisim bound four.csv --speed 10m/s --boarding 101)" = 4 ]
    [ "$(field taxis taxisim bound four.csv --speed 10m/s --empty-time 1.5)" = 3 ]
    taxisim bound four.csv --speed 10m/s --report bound.html | grep -q 'size can come out lower'
    grep -q '2 taxis can serve 4 requests' bound.html
    exits 2 "does not apply" taxisim bound four.csv --patience 5m
}
check "the bound foresees which taxi each ride should get" foresight

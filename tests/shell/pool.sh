# Shared rides, judged by what the logs show.
. "$SOURCE/tests/shell/tap"

# promises SPEED|LINKS SEATS BOARDING PATIENCE DETOUR DELAY OPTION...
promises() {
    limits="$1 $2 $3 $4 $5 $6"
    options="--seats $2 --boarding $3s --patience $4s --max-detour $5s --max-delay $6s"
    shift 6
    taxisim run trips.csv --dispatch pool --warmup 0 $options "$@" \
        --riders riders.csv --events events.csv
    python3 "$SOURCE/tests/shell/promises.py" $limits
}

in_a_plane() {
    awk 'BEGIN { srand(1); print "request_time,passengers,origin_x,origin_y,dest_x,dest_y"
        for (i = 0; i < 2000; i++) printf "%.3f,%d,%d,%d,%d,%d\n", 7200 * rand(),
            1 + 3 * rand() ^ 3, 4e3 * rand(), 4e3 * rand(), 4e3 * rand(), 4e3 * rand() }' >trips.csv
    promises 8 4 0 300 600 9999 -t 40 --speed 8m/s
    promises 8 2 30 600 90 400 -t 70 --speed 8m/s
    promises 8 12 10 900 1200 1500 -t 12 --speed 8m/s --reposition stay
}
check_with python3 "in a plane, every plan can be driven and keeps its promises" in_a_plane

# links SHARE: a ring of 20 places, and that share of all the other pairs.
links() {
    awk -v share="$1" 'BEGIN { srand(2); print "origin,destination,seconds"
        for (a = 0; a < 20; a++) for (b = 0; b < 20; b++)
            if (a != b && (b == (a + 1) % 20 || rand() < share))
                print "n" a ",n" b "," int(100 + 100 * rand()) }' >links.csv
}

on_networks() {
    awk 'BEGIN { srand(3); print "request_time,origin,destination"
        for (i = 0; i < 1500; i++) { a = int(20 * rand())
            printf "%.3f,n%d,n%d\n", 7200 * rand(), a, (a + 1 + 19 * rand()) % 20 } }' >trips.csv
    for share in 0.1 1; do
        links $share
        promises links.csv 3 20 400 200 500 -t 45 --travel-times links.csv
    done
}
check_with python3 "so too on a road graph and on a zone matrix" on_networks

# The second rider's whole trip lies on the first one's way.
on_the_way() {
    printf '%s\n' request_time,origin_x,origin_y,dest_x,dest_y 0,0,0,4000,0 \
        0.5,1000,0,3000,0 >trips.csv
    printf '%s\n' x,y 0,0 >fleet.csv
    set -- taxisim run trips.csv --fleet fleet.csv --speed 10m/s --dispatch pool --warmup 0
    [ "$(field shared_share "$@")" = 1 ]
    [ "$(field detour_mean_s "$@")" = 0 ]
    [ "$(field wait_max_s "$@")" = 99.5 ]
    [ "$(field shared_share "$@" --seats 1)" = 0 ]
    [ "$(field detour_mean_s "$@" --boarding 60s)" = 30 ]
    [ "$(field shared_share "$@" --boarding 60s --max-detour 10%)" = 0 ]
}
check "a rider on the way shares, unless a seat or a limit forbids it" on_the_way

compared() {
    taxisim generate --rate 900 --length 1h --city-size 4km -o trips.csv
    taxisim size trips.csv --dispatch nearest,pool --replications 3 --format json >sizes.json
    jq -e 'all(.rides == "modelled") and .[1].taxis < .[0].taxis' sizes.json
    taxisim sweep trips.csv --dispatch nearest,pool -t 20 --replications 3 --format json |
        jq -e '.[0].shared_share == 0 and .[1].service_level_diff > 0'
    taxisim run trips.csv --dispatch pool --report pool.html
    grep "Taxis by riders aboard" pool.html
    grep "How much longer sharing made the rides" pool.html
}
check_with jq "size and sweep compare sharing with other rules on equal rides" compared

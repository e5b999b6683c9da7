# Driving on OpenStreetMap extracts and on graphs, from the command line.
. "$SOURCE/tests/shell/tap"
. "$SOURCE/tests/shell/town"

town_map >town.opl
town_trips 1000 streets >town.csv

# ride_on MAP LON,LAT,LON,LAT: the seconds of a ride at 10 m/s.
ride_on() {
    printf '%s\n' request_time,origin_lon,origin_lat,dest_lon,dest_lat \
        "0,$2" 9999,30,0,30,0 9999,30,0,30,0 >one.csv
    taxisim run one.csv --roads "$1" --speed 10m/s -t 9 --patience inf \
        --riders riders.csv >/dev/null
    sed -n 's/^1,served,[^,]*,[^,]*,\([^,]*\).*/\1/p' riders.csv
}

given_speed() {
    near "$(ride_on town.opl 30,0,30.006,0.008)" "7 * 22.239" 0.1
    taxisim run town.csv -t 9 --roads town.opl --speed 10m/s >summary
    grep 'Travel  *49 km of roads, (c) OpenStreetMap contributors, at 36' summary
    [ "$(field travel_model taxisim run town.csv -t 9 --roads town.opl)" = '"roads"' ]
}
check_with osmium "--speed is that of every road" given_speed

long_road() {
    printf '%s\n' 'n1 x30 y0' 'n2 x30.05 y0' 'n3 x30.05 y0.05' \
        'w1 Thighway=secondary Nn1,n2,n3' >lane.opl
    near "$(ride_on lane.opl 30,0,30.0501,0.0213)" "71.3 * 11.1195" 5
}
check_with osmium "riders are placed along a road with no junctions" long_road

off_road() {
    near "$(ride_on town.opl 30,0,30.03,0)" "30 * 11.1195" 0.1
    [ "$(field off_road_share taxisim run one.csv -t 1 --roads town.opl)" = 0.333333333333 ]
    [ "$(field off_road_share taxisim run one.csv -t 1 --roads town.opl --from 1h)" = 0 ]
    near "$(ride_on town.opl 30.05,0,30.05,0.01)" "10 * 11.1195" 0.1
    near "$(ride_on town.opl 30,0,30.022,0)" "20 * 11.1195" 0.1
    [ "$(field off_road_share taxisim run one.csv -t 1 --roads town.opl)" = 0 ]
}
check_with osmium "trips off the roads go straight, and are counted" off_road

learned() {
    set -- taxisim run town.csv -t 30
    holds "$(field fit_median_error "$@") > 0.05"
    holds "$(field fit_median_error "$@" --roads town.opl) < 0.02"
    "$@" --roads town.opl | unwrapped | grep 'median error [0-2]% on [0-9]* held-out'
}
check_with osmium "speeds are learned, and judged on held-out rides" learned

never_worse() {
    town_trips 1000 straight >flown.csv
    set -- taxisim run flown.csv -t 30
    [ "$(field fit_median_error "$@" --roads town.opl)" = "$(field fit_median_error "$@")" ]
    [ "$(field travel_model "$@" --roads town.opl)" = '"coordinates"' ]
    "$@" --roads town.opl | unwrapped | grep -e '--roads is not used'
}
check_with osmium "roads that predict worse than straight lines are left" never_worse

every_form() {
    set -- taxisim run town.csv -t 30 --format csv --roads
    "$@" town.opl >expected
    for name in town.osm.pbf town.osm town.osm.gz town.osm.bz2; do
        osmium cat town.opl -o $name
        "$@" $name | cmp - expected
    done
    cp town.osm map
    cp town.osm.pbf ./-download
    "$@" map | cmp - expected
    "$@" -download | cmp - expected
    "$@" - <town.osm.pbf | cmp - expected
    osmium add-locations-to-ways town.opl -o located.osm.pbf
    "$@" located.osm.pbf | cmp - expected
    { grep '^w' town.opl && grep '^n' town.opl | sort -r; } >unsorted.opl
    "$@" unsorted.opl | cmp - expected
}
check_with osmium "every form of an extract gives the same result" every_form

bad_extracts() {
    set -- taxisim run town.csv -t 9 --roads
    osmium cat town.opl -o whole.osm.pbf
    dd if=whole.osm.pbf of=cut.osm.pbf bs=$(($(wc -c <whole.osm.pbf) - 20)) count=1
    exits 1 'cut.osm.pbf: .*cut short' "$@" cut.osm.pbf
    sed s/residential/footway/ town.opl >paths.opl
    exits 1 'paths.opl has no roads' "$@" paths.opl
    grep '^w' town.opl >ways.opl
    exits 1 'ways.opl has roads, but not the nodes' "$@" ways.opl
    sed 's/ x30/ x-120/' town.opl >elsewhere.opl
    exits 1 'elsewhere.opl does not cover the trips: 100' "$@" elsewhere.opl
    exits 1 'town.csv.*OpenStreetMap' "$@" town.csv
    exits 1 'missing.pbf: No such file' "$@" missing.pbf
    exits 1 'latitude and longitude' taxisim run --length 1h --roads town.opl
    exits 2 'roads.*travel-times' "$@" town.opl --travel-times town.csv
}
check_with osmium "a bad extract gets a clear error" bad_extracts

too_large() {
    set -- taxisim run town.csv -t 9 --roads
    dd if=/dev/null of=planet.osm.pbf bs=1048576 seek=2000
    exits 1 'osmium extract --bbox' "$@" planet.osm.pbf
    awk 'BEGIN { print "n1 x30 y0\nn2 x30 y9"
        for (i = 1; i < 200; i++) print "w" i " Thighway=primary Nn1,n2" }' >long.opl
    exits 1 'the limits are' "$@" long.opl
}
check_with osmium "an extract past the limits is refused" too_large

no_osmium() {
    exits 1 osmium-tool env PATH="$BUILD" taxisim run town.csv --roads town.opl
}
check "a missing osmium is named" no_osmium

threads() {
    set -- taxisim sweep town.csv --roads town.opl -t 25,40 --replications 2 \
        --dispatch nearest,fifo,batch --format csv
    "$@" -j 1 >one
    "$@" -j 4 | cmp - one
}
check_with osmium "threads share the roads" threads

# The town's west and east halves, and a zone 5 km away.
zones() {
    printf '%s\n' zone,lon,lat west,30.0045,0.01 east,30.0155,0.01 far,30.065,0.01 >zones.csv
    awk 'BEGIN { print "request_time,origin,destination"
        for (i = 0; i < 200; i++) print 60 * i ",west," (i % 10 ? "east" : "far") }' >zoned.csv
    set -- taxisim run zoned.csv -t 20 --roads town.opl --speed 10m/s
    exits 1 "zone 'west' has no place on the map" "$@"
    [ "$(field travel_model "$@" --zones zones.csv)" = '"roads"' ]
    near "$(field off_road_share "$@" --zones zones.csv)" 0.1 0.001
}
check_with osmium "zone trips run on roads, given centres" zones

large_graph() {
    awk 'BEGIN { print "origin,destination,seconds"
        for (i = 0; i < 6000; i++) print i "," (i + 1) % 6000 ",2" }' >ring.csv
    awk 'BEGIN { print "request_time,origin,destination"
        for (i = 0; i < 6000; i++) print 0 "," i "," (i + 5000) % 6000 }' >round.csv
    taxisim run round.csv --travel-times ring.csv -t 1 --patience inf \
        --reposition stay --riders riders.csv
    [ "$(grep -c ',served,1,[0-9.]*,10000.000' riders.csv)" = 6000 ]
}
check "a graph may have more places than a matrix" large_graph

# Two pairs in three are listed. A step of 1 takes 1 s, and any other 999 s.
tangle() {
    awk 'BEGIN { print "origin,destination,seconds"
        for (a = 0; a < 800; a++) for (b = 0; b < 800; b++)
            if (b == a + 1 || (a * a + 7 * b) % 3)
                print a "," b "," (b == a + 1 ? 1 : 999) }' >tangle.csv
    printf '%s\n' request_time,origin,destination 0,0,700 >trips.csv
    taxisim run trips.csv --travel-times tangle.csv -t 1 --riders riders.csv
    grep '^1,served,1,[0-9.]*,700.000' riders.csv
}
check "a graph that is nothing like roads still gives shortest paths" tangle

positions() {
    printf '%s\n' origin,destination,seconds a,b,60 b,c,40 c,a,500 c,stub,1 >links.csv
    printf '%s\n' zone,x,y a,0,0 b,1000,0 c,1000,1000 stub,1000,1010 >nodes.csv
    printf '%s\n' request_time,origin_x,origin_y,dest_x,dest_y 0,20,10,1000,1020 >trips.csv
    set -- taxisim run trips.csv -t 1 --travel-times links.csv
    exits 1 'positions in --zones' "$@"
    "$@" --zones nodes.csv --riders riders.csv
    grep '^1,served,1,[0-9.]*,100.000' riders.csv
    sed '/^b/d' nodes.csv >some.csv
    exits 1 "place 'b' has no position" "$@" --zones some.csv
}
check "trips in coordinates use a graph whose nodes have positions" positions

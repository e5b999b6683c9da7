# Fleet and charger files as people type them, and places on the wrong map.
. "$SOURCE/tests/shell/tap"
. "$SOURCE/tests/shell/tables"

file() {
    target=$1.csv
    shift
    printf '%s\n' "$@" >"$target"
}

file trips time,wheelchair,origin_x,origin_y,dest_x,dest_y "2025-03-17 07:10,1,0,0,3000,0" \
    "2025-03-17 07:40,0,0,0,3000,0" "2025-03-17 19:00,1,3000,0,0,0"

# fleet HEADER ROW...: runs it, with every taxi in one place.
fleet() {
    echo "x,y,$1" >fleet.csv
    shift
    printf '0,0,%s\n' "$@" >>fleet.csv
    taxisim run trips.csv --speed 10m/s --fleet fleet.csv --events events.csv >summary
}

clean_fleet() {
    fleet "$@"
    mv events.csv wanted.csv
}

same_fleet() {
    fleet "$@"
    cmp events.csv wanted.csv
}

access() {
    clean_fleet wheelchairs 0 1
    for header in WAV Accessible "Wheelchair accessible?" is_wav has_ramp "WC spaces"; do
        same_fleet "$header" N Y
    done
    same_fleet WAV,livery ,red x,blue
    says "not used: livery"
}
check "a fleet file says in many ways which taxis take wheelchairs" access

counts() {
    clean_fleet seats 4 4 4 8
    for header in count Qty vehicles "Number of taxis"; do
        same_fleet "seats,$header" 4,3 6,0 8,
    done
    same_fleet "seats,Vehicle number" 4,11 4,12 4,13 8,14
    exits 1 "fleet.csv:2: '2.5' is not a number of taxis" fleet count 2.5
    exits 1 "every row has 0 taxis" fleet count 0
    exits 1 "limit of 1000000 taxis" fleet count 600000 600000
}
check "a row can stand for several taxis" counts

other_date() {
    clean_fleet seats 4
    fleet seats,date 4,2025-03-10
    says "no taxi of fleet.csv is on duty"
    taxisim run trips.csv --speed 10m/s --fleet fleet.csv --column date=none --events - | cmp - wanted.csv
    exits 1 "--column seats=none" fleet capacity large
}
check "a column that means something else can be left out" other_date

# Thirty dated rides of ten minutes or so, between zones 3 km apart and more.
zoned() {
    awk 'BEGIN { print "time,duration,origin,destination"
        for (i = 1; i <= 30; i++) printf "2025-03-17 08:%02d:07,%d,0,%d\n", i, 600 + i, i }' >t.csv
}

odd_matrices() {
    zoned
    matrix() {
        awk -v header="origin,destination,$1" "BEGIN { print header
            for (a = 0; a <= 30; a++) for (b = 0; b <= 30; b++) print a \",\" b \",\" $2 }" >m.csv
    }
    matrix travel_time 600
    taxisim run t.csv --travel-times m.csv --riders wanted.csv
    matrix travel_time 10
    refused "--unit travel_time=min" --travel-times m.csv
    taxisim run t.csv --travel-times m.csv --unit travel_time=min --riders - | cmp - wanted.csv
    matrix seconds '(a == 1 && b == 2 ? 0 : 100 * (a > b ? a - b : b - a))'
    taxisim run t.csv --travel-times m.csv
    matrix seconds '(a == 1 && b == 20 ? 0 : 100 * (a > b ? a - b : b - a))'
    refused "m.csv:53: the time from '1' to '20' is 0, .* by 32 min" --travel-times m.csv
    matrix hod,seconds '"8,600"'
    taxisim run t.csv --travel-times m.csv --riders - | cmp - wanted.csv
    echo 0,1,3,200 >>m.csv
    refused "m.csv:963: .* comes again for another hod" --travel-times m.csv
}
check "a matrix in minutes, of several hours or with 0 for unknown is not misread" odd_matrices

odd_zones() {
    zoned
    seq 0 30 | awk 'BEGIN { print "zone,x,y" } { print $1 "," 600 + ($1 > 0) * 3 + $1 / 10 ",3342" }' >z.csv
    refused "z.csv: .* look like kilometres" --zones z.csv
    taxisim run t.csv --zones z.csv --unit place=km --riders wanted.csv
    awk 'NR == 1 { print "ID,TAZ,x,y"; next } { print NR - 1 "," $0 }' z.csv >ids.csv
    refused "ids.csv:2: ID and TAZ .* different numbers" --zones ids.csv --unit place=km
    taxisim run t.csv --zones ids.csv --unit place=km --column zone_id=TAZ --riders - | cmp - wanted.csv
}
check "nor are zones in kilometres, or with two numbers" odd_zones

hours() {
    shifts=shift_start,shift_end
    clean_fleet $shifts 07:00,18:00 22:00,06:00
    same_fleet $shifts 0700,1800 2200,600
    same_fleet $shifts 7,18 22,6
    says "from shift_start (time of day)"
    clean_fleet $shifts 07:30,18:45
    same_fleet $shifts 7.30,18.45
    for row in 9,5 7.5,18 7.50,18.00 15,800 0775,1800 25200,64800; do
        exits 1 "as 07:00" fleet $shifts $row
    done
    file plain time,origin_x,origin_y,dest_x,dest_y 600,0,0,10,0 800,0,0,10,0 1900,0,0,10,0
    file fleet x,y,$shifts 0,0,0700,1800
    taxisim run plain.csv --speed 10m/s --fleet fleet.csv --patience 10 --riders riders.csv
    [ "$(column status riders.csv)" = "lost served lost" ]
}
check "hours with no colon are read where they are clear" hours

# A taxi that starts nearly empty charges at the plug's full power.
peak() {
    file fleet x,y,battery_kwh,charge 0,0,60,0.05
    field peak_kw taxisim run trips.csv --speed 10m/s --fleet fleet.csv --chargers sites.csv "$@"
}

refused_sites() {
    exits 1 "$1" taxisim run trips.csv --speed 10m/s --battery 60 --chargers sites.csv
}

powers() {
    for header in "Charger kW" max_power_kw "kW per plug" "Rated power (kW)"; do
        file sites "x,y,sockets,$header" 0,0,2,7
        near "$(peak)" 7 0.001
    done
    file sites x,y,plugs,total_kw,price_per_kwh 0,0,2,7,0.3
    refused_sites "--column 'kw=total_kw'"
    near "$(peak --column kw=total_kw)" 7 0.001
    near "$(peak --column kw=none)" 50 0.001
}
check "a plug's power is read, or asked about" powers

extra_cells() {
    file sites x,y,plugs,kw 0,0,2,7,4
    refused_sites "sites.csv:2: the row has 5 cells and the header 4"
    file sites x,y,plugs,kw,name 0,0,2,7,4,Yard
    refused_sites "sites.csv:2: the row has 6 cells"
    file sites x,y,plugs,kw "0,0,2,7,,by the gate" 9000,0,1,3,,
    near "$(peak)" 7 0.001
    file t time,origin,destination,duration 0,a,b,60 "9,Mill St, North,b,60"
    exits 1 "t.csv:3: the row has 5 cells" taxisim run t.csv
    exits 1 "fleet.csv:2: the row has 4 cells" fleet seats 4,5
}
check "cells past the header are remarks, or refused" extra_cells

in_zones() {
    file t time,origin,destination 0,west,east 4000,east,west 9000,west,east
    file centres zone,lat,lon west,50,8 east,50,8.1
    file outlines zone,geometry 'west,"POLYGON((7.9 49.9,8.08 49.9,8.08 50.1,7.9 50.1,7.9 49.9))"' \
        'east,"POLYGON((8.08 49.99,8.1 49.99,8.1 50.01,8.08 50.01,8.08 49.99))"'
    set -- taxisim run t.csv --speed 10m/s --fleet fleet.csv --chargers sites.csv --events -
    # The taxi is nearer to the east's centre, and inside the west's outline.
    for case in centres,east outlines,west; do
        file fleet zone,battery_kwh,charge "${case#*,},60,0.1"
        file sites zone,plugs east,1
        "$@" --zones "${case%,*}.csv" >wanted.csv
        file fleet lat,lon,battery_kwh,charge 50,8.07,60,0.1
        file sites lat,lon,plugs 50,8.11,1
        "$@" --zones "${case%,*}.csv" | cmp - wanted.csv
    done
    file sites lat,lon,plugs 8.11,50,1
    exits 1 "sites.csv:2: site 1 is far from every zone" "$@" --zones centres.csv
}
check "coordinates go to the zone that holds them, or the nearest" in_zones

# rides HEADER FORMAT ARGUMENTS: 80 rides of r metres, to the east e and north n.
rides() {
    awk -v header="time,$1" "BEGIN { print header; for (i = 0; i < 80; i++) {
        r = 2000 + 30 * i; e = r * cos(i); n = r * sin(i)
        printf \"2025-03-17 %02d:%02d:07,$2\\n\", 8 + i / 60, i % 60, $3 } }" >t.csv
}

grids() {
    rides duration,origin_x,origin_y,dest_x,dest_y %d,0,0,%d,%d "r / 12, e, n"
    taxisim run t.csv --riders wanted.csv
    sed '1s/_x/_easting/g; 1s/_y/_northing/g' t.csv | taxisim run - --riders - | cmp - wanted.csv
    rides duration,origin_x,origin_y,dest_x,dest_y %d,0,0,%d,%d "r / 12, e / 0.3048, n / 0.3048"
    exits 1 "--unit place=ft" taxisim run t.csv
    rides distance,origin_x,origin_y,dest_x,dest_y %.2f,0,0,%d,%d "1.3 * r / 1000, e / 0.3048, n / 0.3048"
    exits 1 "--unit place=ft" taxisim run t.csv
    taxisim run t.csv --unit place=ft
}
check "eastings are x, and feet are noticed where the file shows them" grids

# At 60 degrees north, a degree east is half of one north.
swaps() {
    ends="60 + n / 111195, 10 + e / 55597"
    rides distance,origin_lat,origin_lon,dest_lat,dest_lon %.2f,60,10,%.5f,%.5f "1.3 * r / 1000, $ends"
    taxisim run t.csv
    rides distance,origin_lon,origin_lat,dest_lon,dest_lat %.2f,60,10,%.5f,%.5f "1.3 * r / 1000, $ends"
    exits 1 "look swapped, as the recorded distances" taxisim run t.csv
    taxisim run t.csv --column distance=none
    file zones zone,lat,lon a,60,10 b,60.1,10.1
    exits 1 "look swapped, as only then .* zones.csv" taxisim run t.csv --column distance=none --zones zones.csv
    file t time,origin_lat,origin_lon,dest_lat,dest_lon 0,139.7,35.68,139.75,35.7
    exits 1 "not swapped" taxisim run t.csv
}
check "degrees swapped at both ends are noticed where something shows it" swaps

#!/usr/bin/env bash
# library.sh BUILD COMPILER: builds the program in docs/library.md against an installed copy, and checks what it prints.
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/tests/release/common.sh"

install_part library
blocks cmake "$root/docs/library.md" >CMakeLists.txt
blocks cpp "$root/docs/library.md" >main.cpp
cmake -S . -B build -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$scratch/usr" -DCMAKE_CXX_COMPILER="$2"
cmake --build build
printf 'Windy,Outlook,Humidity\nfalse,sunny,high\ntrue,overcast,high\n' >days.csv
build/classify "$root/resources/samples/weather.csv" days.csv | diff - <(printf '5 leaves\nN\nP\n')

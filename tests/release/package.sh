#!/usr/bin/env bash
# package.sh BUILD: makes the Debian package, unpacks it, and uses what is in it.
source "$(dirname "$0")/common.sh"

cpack --config "$build/CPackConfig.cmake" -B "$scratch" -D CPACK_COMPONENTS_ALL=programs >/dev/null
dpkg-deb --field coppice_*.deb Depends | grep -q libqt6charts6
dpkg-deb --extract coppice_*.deb .

desktop-file-validate usr/share/applications/coppice.desktop
xmllint --noout usr/share/icons/hicolor/scalable/apps/coppice.svg
XDG_DATA_HOME=$scratch/usr/share update-mime-database usr/share/mime
grep -qF 'application/x-coppice-project:*.coppice' usr/share/mime/globs2

groff -man -Tascii -P-cbou -ww usr/share/man/man1/coppice.1 >manual.txt 2>warnings.txt
diff warnings.txt /dev/null
for command in $(usr/bin/coppice --help | sed -n '/^Subcommands/,$ s/^  \([a-z]\+\) .*/\1/p'); do
    grep -qE "^ +$command [A-Z]" manual.txt || { echo "The man page lacks $command" && exit 1; }
done

usr/bin/coppice grow usr/share/doc/coppice/resources/samples/weather.csv --preset id3 -o weather.coppice | grep -F '5 leaves'
QT_QPA_PLATFORM=offscreen usr/bin/coppice-workbench --version | grep Coppice

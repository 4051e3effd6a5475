#!/bin/sh
# Puts install.sh, and all that it installs, beside the two programs in a folder.
set -eu

folder=${1:?usage: gather.sh FOLDER}
cp packaging/linux/app.wbpsm.editor.* icons/wbpsm.png icons/wbpsm.svg app/licences/THIRD-PARTY.txt "$folder"
sh packaging/manual.sh "$folder/manual"
install -m 755 packaging/linux/install.sh "$folder"

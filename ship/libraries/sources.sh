# shellcheck shell=bash
# Fetches the libraries' sources, as the distribution's source packages. apt checks their
# signatures. It gets a state folder of its own, so this needs no root and changes no system file.
# shellcheck disable=SC2154 # targets.sh sets the variables

sources=$cache/sources

# Debian's mirrors do not always hold every file of an older release. This one is asked then.
spare_release=trixie

# private_apt RELEASE COMMAND ARGUMENT...: RELEASE is `own` or `spare`.
private_apt() {
    local state=$sources/apt-$1
    "$2" -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::State::Lists=$state/lists" \
        -o "Dir::Etc::SourceParts=$state/sources.list.d" -o "Dir::Cache=$state/cache" \
        -c "$state/apt.conf" "${@:3}"
}

# Copies the machine's sources, in both of apt's formats, with each deb entry turned to deb-src.
list_own_sources() {
    local state=$1 list parts file
    eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
    for file in "$list" "$parts"/*.list; do
        if [[ -r $file ]]; then
            sed -nE 's/^[[:space:]]*deb[[:space:]]+(.*)/deb-src \1\n/p' "$file"
        fi
    done >"$state/sources.list"
    for file in "$parts"/*.sources; do
        if [[ -r $file ]]; then
            sed -E 's/^Types:.*/Types: deb-src/I' "$file" >"$state/sources.list.d/${file##*/}"
        fi
    done
}

# The spare release, from the Debian mirror that the machine uses, if it uses one.
list_spare_sources() {
    local keys=/usr/share/keyrings/debian-archive-keyring.gpg
    # shellcheck disable=SC2016 # apt fills it in
    private_apt own apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u |
        sed "s|.*|deb-src [signed-by=$keys] & $spare_release main|" >"$1/sources.list"
}

# Brings a release's index up to date, unless that was done within the hour.
update_index() {
    local state=$sources/apt-$1
    if [[ -f $state/updated && -n $(find "$state/updated" -mmin -60) ]]; then
        return
    fi
    rm -rf "$state/sources.list.d"
    mkdir -p "$state"/{sources.list.d,lists/partial,cache}
    # The machine's hooks would refresh its own catalogues.
    printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$state/apt.conf"
    "list_$1_sources" "$state"
    # A third party's repository often has no sources. That matters only if a package is missing.
    private_apt "$1" apt-get update || true
    touch "$state/updated"
}

# download RELEASE PACKAGE: gets the newest version that the mirror really holds, and notes it.
download() {
    local release=$1 package=$2 version
    for version in $(private_apt "$release" apt-cache showsrc --only-source "$package" |
        sed -n 's/^Version: //p' | sort -urV); do
        if private_apt "$release" apt-get source --download-only --only-source \
            "$package=$version"; then
            echo "${version#*:}" >version
            return
        fi
        echo "warning: $package $version could not be fetched; looking for another version" >&3
    done
    return 1
}

# Unpacks a package into $sources/PACKAGE/source, once for all targets.
fetch() (
    local package=$1 unfinished=$sources/unfinished
    mkdir -p "$sources"
    exec 8>"$sources/lock"
    flock 8
    if [[ -d $sources/$package ]]; then # another target's build may just have fetched it
        return
    fi
    rm -rf "$unfinished"
    mkdir "$unfinished"
    cd "$unfinished" || return
    update_index own
    if ! download own "$package" && ! { update_index spare && download spare "$package"; }; then
        rm -f "$sources"/apt-*/updated
        echo "apt could not fetch the source package $package. Is the network up?"
        return 1
    fi
    dpkg-source --no-copy -x "${package}_$(<version).dsc" source
    rm -- "$package"_*
    (cd source && prepare_source "$package")
    mv "$unfinished" "$sources/$package"
)

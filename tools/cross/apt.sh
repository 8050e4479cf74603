# shellcheck shell=bash
# A private apt state, for fetching sources or another architecture's packages without changing the system's.

# private_apt_init FOLDER TYPE ARCHITECTURE lists the system's main Debian archive again as TYPE: deb or deb-src.
private_apt_init() {
    mkdir -p "$1/lists/partial" "$1/cache" "$1/parts"
    touch "$1/status"
    private_apt=(-qq -o "Dir::Etc::SourceList=$1/sources.list" -o "Dir::Etc::SourceParts=$1/parts"
        -o "Dir::State::Lists=$1/lists" -o "Dir::State::status=$1/status" -o "Dir::Cache=$1/cache"
        -o "APT::Architecture=$3" -o "APT::Architectures=$3" -o APT::Sandbox::User=root)
    apt-get update -qq 2>/dev/null || true # only root can, and only a system that never has needs to
    # shellcheck disable=SC2016 # these are apt's fields
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' 'Label: Debian' 'Component: main' |
        sort -u | sed "s/^/$2 /" >"$1/sources.list"
    apt-get "${private_apt[@]}" update >&2
}

# shellcheck shell=sh
# Runs its arguments in the source folder of a failed build, with the flags that the build had.
# rpmbuild leaves the script of the step that failed in its temporary folder.
eval "$(grep -hs '^export [A-Z_]*\(PATH\|FLAGS\)=' tmp/rpm-tmp.*)"
for folder in BUILD/*/ BUILD/*-build/*-*/; do
    [ ! -d "$HOME/$folder" ] || cd "$HOME/$folder" || exit
done
exec "$@"

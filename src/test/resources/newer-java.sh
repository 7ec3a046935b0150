# shellcheck shell=sh
# Runs where a bare Debian root $1 has just been made, as a user's first build on that system, and
# then the unit tests that need few other tools. CHECKOUT, M2 and SOURCES are set above.
root=$1
echo "$SOURCES" > "$root/etc/apt/sources.list"
# How this machine reaches its mirrors, and the jars that it has fetched.
cp /etc/hosts /etc/resolv.conf "$root/etc"
apt-config dump | grep -Ei '^Acquire::https?::' > "$root/etc/apt/apt.conf.d/proxy" || true
mkdir "$root/root/.m2" "$root/ofedj"
mount --rbind "$M2" "$root/root/.m2"
mount --rbind /dev "$root/dev"
mount --rbind /proc "$root/proc"
# Only Maven's folders are left out: a Java package is named target too.
tar -C "$CHECKOUT" -c --anchored --no-wildcards-match-slash --exclude=./target --exclude='./*/target' \
  --exclude=./src/test/target --exclude=./.git --exclude=./.test-cache --exclude=./dist . | tar -C "$root/ofedj" -xo

chroot "$root" env --chdir=/ofedj HOME=/root sh -ec '
  bin/ofedj build base app --manifests src/test/resources/site --packages deb --isolation container --smoke none --install-deps
  apt-get install -y --no-install-recommends createrepo-c libnl-route-3-dev openssh-client rpm
  mvn --batch-mode --projects distro-cli --also-make -Dtest="org/ofedj/smoke/**/*Test,org/ofedj/cli/*Test" \
    -Dsurefire.failIfNoSpecifiedTests=false test
  java -version' > "$2/log" 2>&1 || { tail -n 40 "$2/log"; exit 1; }

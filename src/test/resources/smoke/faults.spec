# What the gate would never let through: the probe with its library linked without -libverbs.
Name: faults
Version: 1
Release: 1
Summary: Faults for the smoke tests to find
License: BSD-2-Clause
AutoReqProv: no

%global _build_id_links none
%global __os_install_post %{nil}

%description
%{summary}.

%install
lib=%{buildroot}/opt/ofed/lib64 bin=%{buildroot}/opt/ofed/bin
mkdir -p "$lib" "$bin"
compile() {
  gcc -D_GNU_SOURCE -Wall -Wextra -Werror -I"$STACK/include" -L"$STACK/lib64" \
    -Wl,-rpath,/opt/ofed/lib64 -Wl,-rpath-link,"$STACK/lib64" "$@"
}
compile -U_GNU_SOURCE -shared -fPIC -o "$lib/libfaults.so" "$FIXTURES/faults.c"
compile -shared -fPIC -o "$lib/libunderlinked.so" "$PROBE"/lib/*.c -lrdmacm
compile -o "$bin/underlinked" "$PROBE/main.c" -L"$lib" -lunderlinked -Wl,--no-as-needed -libverbs

%files
/opt/ofed/bin/*
/opt/ofed/lib64/*

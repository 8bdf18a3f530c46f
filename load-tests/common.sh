# Sourced by run, bench and compare: builds what is out of date, and sets $here, $java and $classpath.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(dirname "$here")
jar=$root/target/gridflux.jar
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

# Whether the first file is missing, or older than something in the rest.
stale() {
  [[ ! -e $1 || -n $(find "${@:2}" -newer "$1" -print -quit) ]]
}

build() {
  local log
  echo "Building: mvn $*" >&2
  log=$(cd "$root" && mvn -B -ntp "$@" 2>&1) || { echo "$log" >&2; exit 2; }
}

if stale "$jar" "$root"/{pom.xml,src/main,config}; then
  build -Dquick -Dmaven.test.skip package
fi
if stale "$here/tools/target/built" "$jar" "$here"/{src,tools/pom.xml,tools/src}; then
  # JMH's generated sources would otherwise be compiled again as ordinary ones.
  rm -rf "$here"/tools/target/{built,classes,generated-sources}
  build -f load-tests/tools/pom.xml "-Dgridflux.jar=$jar" compile
  touch "$here/tools/target/built"
fi
classpath=$here/tools/target/classes:$jar

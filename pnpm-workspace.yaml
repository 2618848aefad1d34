packages:
  - packages/*
  - examples
onlyBuiltDependencies:
  - sqlite3
  - esbuild

#!/usr/bin/env node
// A package manager links this file before anything is built, and warns if it is missing.
import './dist/cli/main.js';

import type { ReadOptions, ReadResult } from '@vertep/core';
import { ecmascript } from '@vertep/ecmascript';
import * as rdf from '@vertep/rdf';
import * as scxml from '@vertep/scxml';
import * as yaml from '@vertep/yaml';

/** Reads a chart from SCXML, or throws a `ChartError`. Mistakes in its code are among the warnings. */
export function readScxml(text: string, options?: ReadOptions): ReadResult {
  return scxml.readScxml(text, { datamodel: ecmascript, ...options });
}

/** Reads a chart from YAML or JSON, or throws a `ChartError`. Mistakes in its code are among the warnings. */
export function readYaml(text: string, options?: ReadOptions): ReadResult {
  return yaml.readYaml(text, { datamodel: ecmascript, ...options });
}

/** Reads a chart from Turtle, or rejects with a `ChartError`. Mistakes in its code are among the warnings. */
export function readTurtle(text: string, options?: ReadOptions): Promise<ReadResult> {
  return rdf.readTurtle(text, { datamodel: ecmascript, ...options });
}

import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { LimitError, messageOf, VertepError } from '@vertep/core';

/** A file under the name that diagnostics give it, and its path with every link resolved. */
export interface ChartFile {
  name: string;
  realPath: string;
}

/** A file that the user named. */
export function fileAt(name: string): ChartFile {
  return { name, realPath: onDisk(name, () => realpathSync(name)) };
}

/** The file that a `src` in `parent` names. It must be inside the folder that `parent` was named in. */
export function sourceFile(parent: ChartFile, src: string): ChartFile {
  const folder = resolve(dirname(parent.name));
  const path = pathOf(src, resolve(parent.name));
  // The first check keeps a chart from learning what exists outside; the second follows links.
  if (isInside(folder, path)) {
    const file = fileAt(join(dirname(parent.name), relative(folder, path)));
    if (isInside(fileAt(folder).realPath, file.realPath)) return file;
  }
  const message = `${JSON.stringify(src)} is outside the chart's folder; move the file into that folder or one below it`;
  throw new VertepError('source-outside-folder', message);
}

function pathOf(src: string, parentPath: string): string {
  try {
    return fileURLToPath(new URL(src, pathToFileURL(parentPath)));
  } catch (cause) {
    const message = `${JSON.stringify(src)} names no local file, and nothing is fetched; put the file beside the chart`;
    throw new VertepError('source-not-a-file', message, { cause });
  }
}

function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return !isAbsolute(steps) && steps.split(sep)[0] !== '..';
}

/** Reads the files of one chart, which together may not be larger than a limit. */
export class FileBudget {
  readonly #limitBytes: number;
  #spentBytes = 0;

  constructor(limitBytes: number) {
    this.#limitBytes = limitBytes;
  }

  read({ name, realPath }: ChartFile): Buffer {
    const stats = onDisk(name, () => statSync(realPath));
    // A pipe or a device has no size, and may never end.
    if (!stats.isFile())
      throw new VertepError('source-unreadable', `${JSON.stringify(name)} is not a regular file`);
    this.#spentBytes += stats.size;
    if (this.#spentBytes > this.#limitBytes) {
      const message = `With ${JSON.stringify(name)}, the chart is larger than the limit of ${this.#limitBytes} bytes; split it, or raise \`limits.chartBytes\`.`;
      throw new LimitError('chartBytes', message);
    }
    return onDisk(name, () => readFileSync(realPath));
  }
}

function onDisk<T>(name: string, access: () => T): T {
  try {
    return access();
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') {
      throw new VertepError('source-not-found', `there is no file ${JSON.stringify(name)}; check the path`, {
        cause,
      });
    }
    throw new VertepError(
      'source-unreadable',
      `cannot read ${JSON.stringify(name)}: ${code ?? messageOf(cause)}`,
      { cause },
    );
  }
}

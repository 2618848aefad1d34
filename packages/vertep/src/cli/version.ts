/** The release. It is written here since an installed copy may have no package.json of its own. */
export const VERSION = '0.1.0';

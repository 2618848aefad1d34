type KeyOf<States> = keyof States & (string | number);

/** The dotted path of every state below a chart or a state. Those in a list are not checked. */
export type Paths<Parent> = Parent extends { states: infer States }
  ? States extends readonly unknown[]
    ? string
    : { [Key in KeyOf<States>]: `${Key}` | `${Key}.${Paths<States[Key]>}` }[KeyOf<States>]
  : never;

/**
 * `matches` needs the ids before the compiler has typed the functions, and so before it knows the whole definition.
 * It can already infer `Tree` from this: the state keys, each holding the keys of its children.
 */
export interface Skeleton<Tree> {
  states?: { [Key in keyof Tree]: Skeleton<Tree[Key]> };
}

type TreePaths<Tree> = Tree extends readonly unknown[]
  ? string
  : Tree extends object
    ? { [Key in KeyOf<Tree>]: `${Key}` | `${Key}.${TreePaths<Tree[Key]>}` }[KeyOf<Tree>]
    : never;

/** The ids in a skeleton. States that hold nothing but functions give none, and then any string will do. */
export type SkeletonPaths<Tree> = [keyof Tree] extends [never] ? string : TreePaths<Tree>;

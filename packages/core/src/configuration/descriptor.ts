/** Whether an event descriptor (`order`, `order.`, `order.*` or `*`) matches a name, token by token. */
export function matchesDescriptor(descriptor: string, name: string): boolean {
  if (descriptor === '*' || descriptor === '.*') return true;
  const suffixLength = descriptor.endsWith('.*') ? 2 : descriptor.endsWith('.') ? 1 : 0;
  const prefix = descriptor.slice(0, descriptor.length - suffixLength);
  return name.startsWith(prefix) && (name.length === prefix.length || name[prefix.length] === '.');
}

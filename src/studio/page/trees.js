// Reading and making RON values.

/** @param {Tree | null | undefined} tree @param {string} key */
export const fieldOf = (tree, key) => tree?.fields?.find(([name]) => name === key)?.[1];

/**
 * The items of a list; a value alone counts as a list of one.
 * @param {Tree | null | undefined} tree
 */
export const itemsOf = (tree) => tree?.list ?? (tree ? [tree] : []);

/** @param {string | number} value @returns {Tree} */
export const raw = (value) => ({ raw: String(value) });

/**
 * The value on one line, for a field that has no form of its own.
 * @param {Tree} tree
 * @returns {string}
 */
export function written({ text, list, name = "", fields, items, raw = "" }) {
  if (text !== undefined) return JSON.stringify(text);
  if (list) return `[${list.map(written).join(", ")}]`;
  const members = items?.map(written) ?? fields?.map(([key, value]) => `${key}: ${written(value)}`);
  return members ? `${name}(${members.join(", ")})` : raw;
}

/**
 * The fields of a record, however it is written.
 * @param {Tree} tree
 * @param {Shape} shape
 * @returns {[string, Tree][]}
 */
export const unpacked = (tree, { short = [] }) =>
  tree.fields ?? (tree.items ?? [tree]).slice(0, short.length).map((value, index) => [short[index], value]);

/**
 * The shortest way to write these fields.
 * @param {[string, Tree][]} fields
 * @param {Shape} shape
 * @returns {Tree}
 */
export function packed(fields, { short = [] }) {
  const values = short.flatMap((key) => fieldOf({ fields }, key) ?? []);
  if (!short.length || values.length < short.length || fields.length > short.length) return { fields };
  return values.length === 1 ? values[0] : { items: values };
}

/** @param {Path} path @param {Path} start */
export const startsWith = (path, start) => start.every((step, index) => path[index] === step);

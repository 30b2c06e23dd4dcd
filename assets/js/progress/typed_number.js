// Whether marking can read a text as a number. The reference, and `pattern`, are in gdssl_core/lessons/answers.py.

export function isNumber(typed, pattern) {
  const plain = typed.normalize("NFKC").replace(/\p{White_Space}+/gu, " ").replace(/^ | $/g, "");
  const found = plain.replaceAll(",", ".").match(new RegExp(`^(?:${pattern})$`));
  return found !== null && Number(found[3] ?? 1) !== 0;
}

/** Makes a loader that does its work on first use only. */
export function once<Value>(load: () => Value): () => Value {
  let loaded: { value: Value } | undefined;
  return () => {
    loaded ??= { value: load() };
    return loaded.value;
  };
}

const REMEMBERED = { texts: 500, length: 1000 };

/** Remembers what a pure function gave for the last few short texts. Callers share its results, and must not change them. */
export function remembering<Result>(compute: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => {
    if (text.length > REMEMBERED.length) return compute(text);
    const earlier = known.get(text);
    if (earlier !== undefined) return earlier;
    if (known.size === REMEMBERED.texts) known.clear();
    // A slice would keep the whole reply that it was cut from in memory.
    const copy = structuredClone(text);
    const result = compute(copy);
    known.set(copy, result);
    return result;
  };
}

/** Does its work once for each object, for as long as that lives. */
export function oncePer<Input extends object, Result>(compute: (input: Input) => Result): (input: Input) => Result {
  const known = new WeakMap<Input, Result>();
  return (input) => {
    const result = known.get(input) ?? compute(input);
    known.set(input, result);
    return result;
  };
}

/**
 * Makes `wrapper` pass for `inner`: it is of the same class, and has whatever else `inner` has. assistant-ui
 * looks at a transport's class, copies it for each thread, and hands the copy its system prompt and tools.
 * A copy goes through `wrap`, or the wrapper would be lost.
 */
export function standIn<Inner extends object>(
  wrapper: Inner,
  inner: Inner,
  wrap: (copy: Inner) => Inner,
): Inner {
  const prototype = Object.getPrototypeOf(inner);
  if (prototype === Object.prototype || prototype === null) return wrapper;
  return new Proxy(Object.setPrototypeOf(wrapper, prototype), {
    get(own, key) {
      if (Object.hasOwn(own, key)) return own[key];
      const member: unknown = Reflect.get(inner, key);
      if (
        typeof member !== "function" ||
        member === Reflect.get(Object.prototype, key) ||
        key === "constructor"
      ) {
        return member;
      }
      return (...args: unknown[]) => {
        const result = member.apply(inner, args);
        return result instanceof inner.constructor ? wrap(result as Inner) : result;
      };
    },
  });
}

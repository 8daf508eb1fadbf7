// A server has no HTMLElement, and must still be able to import the panel.
const Base = globalThis.HTMLElement ?? Object;

/** An element that draws once for all the changes of a task. LitElement does it too, for 2 KB more gzipped. */
export abstract class DrawnElement extends Base {
  readonly root = this.attachShadow({ mode: "open" });
  #scheduled = false;
  #drawn = Promise.resolve();

  protected abstract draw(): void;

  /** Resolves when the last change has been drawn, to `false` if drawing caused another. */
  get updateComplete(): Promise<boolean> {
    return this.#drawn.then(() => !this.#scheduled);
  }

  requestUpdate(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    this.#drawn = Promise.resolve().then(() => {
      this.#scheduled = false;
      if (this.isConnected) this.draw();
    });
  }

  /** A property that was set before the element was registered hides its accessor. This hands it over. */
  protected adoptProperties(names: readonly (keyof this)[]): void {
    for (const name of names.filter((each) => Object.hasOwn(this, each))) {
      const value = this[name];
      delete this[name];
      this[name] = value;
    }
  }
}

import { Refusal } from "../api/client.mjs";
import { h } from "./dom.mjs";
import { redraw } from "./screen.mjs";
import { fieldName } from "./words.mjs";

/** Something asked of the server: one at a time, with its refusal kept to be shown. */
export class Errand {
  busy = false;
  refusal = null;

  async run(work) {
    if (this.busy) return;
    Object.assign(this, { busy: true, refusal: null });
    redraw();
    try {
      await work();
    } catch (error) {
      if (error instanceof Refusal) this.refusal = error;
      else if (error.name !== "AbortError") throw error;
    } finally {
      this.busy = false;
      redraw();
    }
  }

  // Not `disabled`, which would throw the keyboard's focus away.
  button(selector, work, ...label) {
    const onclick = () => this.run(work);
    return h(`button${selector}`, { type: "button", "aria-disabled": this.busy, onclick }, label);
  }

  /** `work` gets the named fields that are not empty. */
  form(selector, work, ...children) {
    const onsubmit = (event) => {
      event.preventDefault();
      const filled = [...new FormData(event.target)].filter(([, value]) => value !== "");
      this.run(() => work(Object.fromEntries(filled)));
    };
    return h(`form${selector}`, { onsubmit, "aria-busy": this.busy }, children);
  }

  problem() {
    if (!this.refusal) return null;
    const causes = Object.entries(this.refusal.errors).map(
      ([field, [cause]]) => `${fieldName(field)}: ${cause}`,
    );
    return h("p.problem", { role: "alert" }, causes.join(" ") || this.refusal.message);
  }
}

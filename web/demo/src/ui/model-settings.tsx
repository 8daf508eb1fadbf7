import { type ComponentProps, type SubmitEvent, useId, useState } from "react";
import { type Endpoint, faultOf, withAddress } from "../agent/endpoint.js";
import { allEndpoints, chooseEndpoint, settings } from "../agent/settings.js";
import { warn } from "../notice.js";
import { useStore } from "../store.js";
import { Dialog } from "./dialog.js";
import { Icon } from "./icons.js";

const noKey = { key: "", rememberKey: false };

const CHOICES: { label: string; detail: string; preset?: Endpoint }[] = [
  { label: "Scripted tour", detail: "No model and no set-up" },
  {
    label: "OpenAI",
    detail: "The Responses API",
    preset: { provider: "responses", address: "https://api.openai.com/v1", model: "", ...noKey },
  },
  {
    label: "OpenAI-compatible",
    detail: "Ollama, llama.cpp and others",
    preset: { provider: "openai", address: "http://localhost:11434/v1", model: "", ...noKey },
  },
  {
    label: "Anthropic",
    detail: "The Messages API",
    preset: {
      provider: "anthropic",
      address: "https://api.anthropic.com/v1",
      model: "claude-sonnet-5-5",
      ...noKey,
    },
  },
];

export function ModelButton() {
  const name = useStore(settings).chosen?.model ?? "Scripted tour";
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className="button model"
        aria-label={`Model: ${name}`}
        onClick={() => setOpen(true)}
      >
        <Icon name="model" /> <span className="ellipsis roomy">{name}</span>
      </button>
      {open && (
        <Dialog title="Model settings" onClose={() => setOpen(false)}>
          <ModelForm onDone={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

function ModelForm({ onDone }: { onDone: () => void }) {
  const [provider, setProvider] = useState(settings.get().chosen?.provider);
  // What is typed for one provider is still there after a look at another.
  const [drafts, setDrafts] = useState(() => [
    ...allEndpoints(),
    ...CHOICES.flatMap(({ preset }) => preset ?? []),
  ]);
  const draft = drafts.find((endpoint) => endpoint.provider === provider);
  const setDraft = (edited: Endpoint) => setDrafts(drafts.map((other) => (other === draft ? edited : other)));
  const [fault, setFault] = useState<string>();
  const save = (event: SubmitEvent) => {
    event.preventDefault();
    const chosen = draft && { ...draft, model: draft.model.trim() };
    const found = chosen && faultOf(chosen);
    if (found) return setFault(found);
    if (!chooseEndpoint(chosen)) warn("The settings could not be stored. They last until you reload.");
    onDone();
  };
  return (
    <form onSubmit={save} onChange={() => setFault(undefined)}>
      <fieldset className="choices" aria-label="Who answers">
        {CHOICES.map(({ label, detail, preset }) => (
          <label key={label}>
            <input
              type="radio"
              name="provider"
              checked={provider === preset?.provider}
              onChange={() => setProvider(preset?.provider)}
            />
            {label} <small>{detail}</small>
          </label>
        ))}
      </fieldset>
      {draft && <EndpointFields value={draft} onChange={setDraft} />}
      {fault && (
        <p className="notice failure" role="alert">
          {fault}
        </p>
      )}
      <div className="actions">
        <button type="submit" className="button primary">
          Save
        </button>
      </div>
    </form>
  );
}

function EndpointFields({ value, onChange }: { value: Endpoint; onChange: (value: Endpoint) => void }) {
  const local = "Ollama is at http://localhost:11434/v1, llama.cpp at http://localhost:8080/v1.";
  return (
    <>
      <Field
        label="Address"
        hint={value.provider === "openai" ? local : undefined}
        inputMode="url"
        value={value.address}
        onChange={({ target }) => onChange(withAddress(value, target.value.trim()))}
      />
      <Field
        label="Model"
        placeholder="One that can call tools"
        value={value.model}
        onChange={({ target }) => onChange({ ...value, model: target.value })}
      />
      <Field
        label="API key"
        hint="Sent to this address only. Changing the server clears it."
        type="password"
        value={value.key}
        onChange={({ target }) => onChange({ ...value, key: target.value.trim() })}
      />
      <label className="check">
        <input
          type="checkbox"
          checked={value.rememberKey}
          onChange={({ target }) => onChange({ ...value, rememberKey: target.checked })}
        />
        Remember the key in this browser, unencrypted
      </label>
    </>
  );
}

function Field({ label, hint, ...input }: { label: string; hint?: string } & ComponentProps<"input">) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        aria-describedby={hint && `${id}-hint`}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        {...input}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

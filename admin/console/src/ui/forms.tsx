import { Search } from "lucide-preact";
import type { ComponentChildren, JSX, Ref } from "preact";
import { useId, useState } from "preact/hooks";

import { Button, Notice, type Parent, Sentence } from "./basics";

export function Failure({ error, children }: Parent & { error: unknown }) {
  if (!(error instanceof Error)) return null;
  return (
    <Notice tone="bad">
      <Sentence text={error.message} /> {children}
    </Notice>
  );
}

/** Runs one action at a time, and keeps its failure to show. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  // State is a render behind, which two quick presses would slip through.
  const [running] = useState({ now: false });
  async function run(action: () => unknown) {
    if (running.now) return;
    running.now = true;
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error });
    }
    running.now = false;
  }
  return { ...state, run };
}

/** A form's values by name: empty for a missing field or an unticked box. */
export type Values = (name: string) => string;

export interface FormProps extends Parent {
  submit: string;
  onSubmit: (value: Values, form: HTMLFormElement) => unknown;
  danger?: boolean;
  inline?: boolean;
  beside?: ComponentChildren;
}

export function Form({ submit, onSubmit, danger, inline, beside, children }: FormProps) {
  const { busy, error, run } = useAction();
  function send(event: JSX.TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const data = new FormData(form);
    void run(() => onSubmit((name) => (data.get(name) as string | null) ?? "", form));
  }
  return (
    <form class={inline ? "inline-form" : "stack"} onSubmit={send}>
      {children}
      <Failure error={error} />
      <div class="row submit">
        <Button type="submit" look={danger ? "danger" : "primary"} aria-busy={busy}>
          {submit}
        </Button>
        {beside}
      </div>
    </form>
  );
}

interface Labelled {
  label: string;
  hint?: string;
}

function labelled<Props>(control: (props: Props & { id: string }) => JSX.Element) {
  return function Field({ label, hint, ...props }: Labelled & Props) {
    const id = useId();
    return (
      <div class="field">
        <label for={id}>{label}</label>
        {control({ ...(props as Props), id, "aria-describedby": hint && `${id}-hint` })}
        {hint && <small id={`${id}-hint`}>{hint}</small>}
      </div>
    );
  };
}

export const Input = labelled<JSX.IntrinsicElements["input"]>((props) => (
  <input autocomplete="off" {...props} />
));

export const TextArea = labelled<JSX.IntrinsicElements["textarea"]>((props) => (
  <textarea rows={3} dir="auto" {...props} />
));

type SelectProps = JSX.IntrinsicElements["select"] & {
  options: [value: string, name: string][];
  initial?: string;
};

export const Select = labelled<SelectProps>(({ options, initial, ...props }) => (
  <select {...props}>
    {options.map(([value, name]) => (
      // Unlike the property, this spelling sets the attribute, which leaves a later choice alone.
      <option key={value} value={value} {...{ defaultSelected: value === initial }}>
        {name}
      </option>
    ))}
  </select>
));

export const Tick = ({ label, ...props }: Labelled & JSX.IntrinsicElements["input"]) => (
  <label class="tick">
    <input type="checkbox" {...props} />
    {label}
  </label>
);

type SearchProps = JSX.IntrinsicElements["input"] & {
  label: string;
  onText: (text: string) => void;
  field?: Ref<HTMLInputElement>;
};

export const SearchBox = ({ label, onText, field, ...props }: SearchProps) => (
  <div class="search">
    <Search />
    <input
      type="search"
      ref={field}
      aria-label={label}
      placeholder={label}
      onInput={(event) => onText(event.currentTarget.value)}
      {...props}
    />
  </div>
);

/** Opens the browser's file chooser. */
export function chooseFile(onChosen: (file: File) => unknown, accept = "") {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.onchange = () => input.files?.[0] && onChosen(input.files[0]);
  input.click();
}

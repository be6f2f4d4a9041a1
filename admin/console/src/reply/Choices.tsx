interface Choice {
  title: string;
  text: string;
  /** Unset if it cannot be chosen. */
  choose?: () => void;
}

export function Choices({ choices, none }: { choices: Choice[]; none: string }) {
  if (!choices.length) return <p class="hint">{none}</p>;
  return (
    <div class="choices">
      {choices.map(({ title, text, choose }) => (
        <button type="button" disabled={!choose} onClick={choose}>
          <span class="hint">{title}</span>
          <span class="text" dir="auto">
            {text}
          </span>
        </button>
      ))}
    </div>
  );
}

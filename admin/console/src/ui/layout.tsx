import type { ComponentChildren } from "preact";

import type { Resource } from "../api/resource";
import { t } from "../i18n/language";
import { Button, type Parent } from "./basics";
import { Failure } from "./forms";

interface Titled extends Parent {
  title: string;
  hint?: ComponentChildren;
  actions?: ComponentChildren;
}

function Heading({ level: Level, title, hint, actions }: Titled & { level: "h1" | "h2" }) {
  return (
    <header class="heading">
      <div>
        <Level>{title}</Level>
        {hint && <p class="hint">{hint}</p>}
      </div>
      {actions && <div class="row">{actions}</div>}
    </header>
  );
}

export const Page = ({ children, ...heading }: Titled) => (
  <div class="page" tabIndex={0}>
    <div class="stack">
      <Heading level="h1" {...heading} />
      {children}
    </div>
  </div>
);

export const Card = ({ children, ...heading }: Titled) => (
  <section class="card stack" aria-label={heading.title}>
    <Heading level="h2" {...heading} />
    {children}
  </section>
);

export function Tabs({
  label,
  tabs,
  current,
}: {
  label: string;
  tabs: { path: string; name: string }[];
  current: string;
}) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ path, name }) => (
        <a href={`#${path}`} aria-current={path === current ? "page" : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

/** Shows a resource once it has come, and says so if it cannot be read. */
export function Loaded<Data>({
  from,
  children,
}: {
  from: Resource<Data>;
  children: (data: Data) => ComponentChildren;
}) {
  return (
    <>
      <Failure error={from.error}>
        <Button look="link" onClick={from.reload}>
          {t("Try again", "重试")}
        </Button>
      </Failure>
      {from.data === undefined ? !from.error && <Loading /> : children(from.data)}
    </>
  );
}

export const Loading = () => <p class="loading hint">{t("Loading…", "加载中…")}</p>;

export const More = ({ onClick }: { onClick?: () => void }) =>
  onClick ? (
    <div class="more">
      <Button onClick={onClick}>{t("Show more", "显示更多")}</Button>
    </div>
  ) : null;

/** A row of a list, with its buttons at the side, or below on a phone. */
export function Item({
  title,
  hint,
  actions,
  children,
}: Omit<Titled, "title"> & { title: ComponentChildren }) {
  return (
    <li class="item">
      <div class="grow">
        <div class="row title">{title}</div>
        {hint && <p class="hint">{hint}</p>}
        {children}
      </div>
      {actions && <div class="row">{actions}</div>}
    </li>
  );
}

/** A list in a card, or `empty` in its place. */
export function Items<Value>({
  of,
  empty,
  children,
}: {
  of: Value[];
  empty: ComponentChildren;
  children: (value: Value) => ComponentChildren;
}) {
  return of.length ? <ul class="items card">{of.map(children)}</ul> : <div class="card">{empty}</div>;
}

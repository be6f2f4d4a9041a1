import { t } from "../i18n/language";
import { counts, inInbox, queue, QUEUE_ORDER, QUEUES, search } from "./queues";

export const QueueLinks = () => (
  <>
    {QUEUE_ORDER.map((key) => {
      const { name, icon: Icon } = QUEUES[key];
      const count = key === "all" ? 0 : counts.value?.[key];
      const current = inInbox.value && queue.value === key && !search.value;
      return (
        <a
          href={`#/inbox/${key}`}
          data-queue={key}
          aria-current={current ? "page" : undefined}
          onClick={() => (search.value = "")}
        >
          <Icon />
          <span class="grow">{t(...name)}</span>
          {!!count && <span class="count">{count.toLocaleString("en")}</span>}
        </a>
      );
    })}
  </>
);

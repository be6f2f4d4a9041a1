import { computed, effect, signal, untracked } from "@preact/signals";
import {
  CheckCheck,
  Coins,
  ConciergeBell,
  Inbox,
  type LucideIcon,
  ShieldX,
  Signature,
  TriangleAlert,
  User,
} from "lucide-preact";

import { api, background, call, type Client } from "../api/client";
import { coalesce } from "../api/coalesce";
import { onChange, visible } from "../api/live";
import { type Page, readPages } from "../api/resource";
import { active, isAuditor, mayPrice, session } from "../api/session";
import type { Conversation, Counts, Queue } from "../api/types";
import type { Words } from "../i18n/language";
import { place, route } from "../shell/route";

const PAGE_SIZE = 40;
const REST_MS = 100;

export const QUEUES: Record<Queue, { name: Words; icon: LucideIcon; empty: Words }> = {
  mine: {
    name: ["Mine", "我的"],
    icon: User,
    empty: ["Claim a conversation and it waits for you here.", "你认领的对话会显示在这里。"],
  },
  to_approve: {
    name: ["To approve", "待批准"],
    icon: Signature,
    empty: ["New drafts appear here as customers write.", "客户来信后，新的草稿会显示在这里。"],
  },
  sales: {
    name: ["Sales", "销售"],
    icon: Coins,
    empty: ["Price questions come here, and never to the model.", "价格问题会转到这里，绝不交给模型。"],
  },
  front_desk: {
    name: ["Front desk", "前台"],
    icon: ConciergeBell,
    empty: [
      "Complaints and questions with no ready answer come here.",
      "投诉和没有现成答案的问题会转到这里。",
    ],
  },
  blocked: {
    name: ["Blocked", "已拦截"],
    icon: ShieldX,
    empty: ["When a check stops a draft, you write the reply here.", "草稿未通过检查时，请在这里人工回复。"],
  },
  attention: {
    name: ["Needs attention", "需要处理"],
    icon: TriangleAlert,
    empty: ["Sends that failed or may not have arrived come here.", "发送失败或结果未知的消息会显示在这里。"],
  },
  done: {
    name: ["Done", "已完成"],
    icon: CheckCheck,
    empty: ["Answered conversations are kept here.", "已回复的对话会保留在这里。"],
  },
  all: {
    name: ["All", "全部"],
    icon: Inbox,
    empty: ["Send a message to one of your channels to begin.", "向你的任一渠道发一条消息即可开始。"],
  },
};
export const QUEUE_ORDER = Object.keys(QUEUES) as Queue[];

const asQueue = (name?: string | null) => QUEUE_ORDER.find((known) => known === name);

const lastChosen = signal(asQueue(sessionStorage.getItem("queue")));
const chosen = computed(() => (place.value === "inbox" ? asQueue(route.value.parts[1]) : undefined));

export const queue = computed((): Queue => {
  const { role, teams } = session.value?.user ?? {};
  const usual = isAuditor.value
    ? "all"
    : role === "operator" && teams?.join() === "sales"
      ? "sales"
      : "to_approve";
  return chosen.value ?? lastChosen.value ?? usual;
});

export const search = signal("");
export const counts = signal<Counts | null>(null);
export const inInbox = computed(() => ["inbox", "conversations"].includes(place.value));

/** The number in the tab's title. */
export const myWork = computed(() =>
  counts.value && !isAuditor.value
    ? counts.value[mayPrice.value && queue.value === "sales" ? "sales" : "to_approve"]
    : 0,
);

const query = computed(() => (search.value.trim() ? { q: search.value.trim() } : { queue: queue.value }));
const pageCount = signal(1);
const loaded = signal<{ query: object; page?: Page<Conversation>; error?: unknown } | null>(null);

/** Never another queue's rows, but a search keeps the last ones while the next is typed. */
export const listing = computed(() =>
  loaded.value && (loaded.value.query === query.value || search.value.trim()) ? loaded.value : null,
);
export const rows = computed(() => listing.value?.page?.items ?? []);

/** Drops a row that moved between pages and came twice, and keeps each unchanged one so that it is not redrawn. */
function settled(items: Conversation[]) {
  const known = new Map(rows.value.map((row) => [JSON.stringify(row), row]));
  return [...new Map(items.map((row) => [row.id, known.get(JSON.stringify(row)) ?? row])).values()];
}

let turn = 0;

async function readList(client: Client) {
  const mine = ++turn;
  const asked = query.value;
  const read = (cursor?: string) =>
    call(client.GET("/conversations", { params: { query: { ...asked, limit: PAGE_SIZE, cursor } } }));
  const outcome = await readPages(read, pageCount.value).then(
    ({ items, next }) => ({ page: { next, items: settled(items) } }),
    (error: unknown) => ({ error, page: listing.value?.page }),
  );
  if (mine === turn) loaded.value = { query: asked, ...outcome };
}

export function showMore() {
  pageCount.value++;
  void readList(api);
}

const refresh = coalesce(async () => {
  const [fresh] = await Promise.all([
    call(background.GET("/queues")).catch(() => null),
    // A tab that comes into view reconnects, which reads everything again.
    inInbox.value && visible.value && readList(background),
  ]);
  if (fresh) counts.value = fresh;
}, REST_MS);

onChange(() => void refresh());

effect(() => {
  if (!chosen.value) return;
  lastChosen.value = chosen.value;
  search.value = "";
  sessionStorage.setItem("queue", chosen.value);
});

effect(() => {
  if (active.value) untracked(() => void refresh());
});

effect(() => {
  if (!active.value || !inInbox.value) return;
  const timer = setTimeout(() => void readList(api), "q" in query.value ? REST_MS : 0);
  pageCount.value = 1;
  return () => clearTimeout(timer);
});

/** The row that is `step` away, or the first if this one is not listed. */
export function neighbour(id: number | null, step: 1 | -1) {
  const index = rows.value.findIndex((row) => row.id === id);
  return rows.value[index < 0 ? 0 : index + step]?.id;
}

/** False for what only sales may answer, unless this person may. */
export const isForMe = ({ draft, escalation }: Conversation) =>
  mayPrice.value || !(draft ? draft.needs_sales : escalation?.team === "sales");

/** Conversations whose approval is on its way to the server, which still lists them. */
export const beingApproved = new Set<number>();

/** Where to go once this conversation is dealt with. Someone who is only browsing stays put. */
export function nextAfter(id: number) {
  if ("q" in query.value || queue.value === "done" || queue.value === "all") return undefined;
  const index = rows.value.findIndex((row) => row.id === id);
  return [...rows.value.slice(index + 1), ...rows.value.slice(0, Math.max(index, 0))].find(
    (row) => isForMe(row) && !beingApproved.has(row.id),
  )?.id;
}

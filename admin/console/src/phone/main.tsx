// The sandbox's phone: write as a customer, and see what the shop sends back.
import "./phone.css";

import { SendHorizontal } from "lucide-preact";
import { render } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { platformName } from "../i18n/labels";
import { t } from "../i18n/language";

interface Channel {
  name: string;
  type: string;
}
interface Line {
  direction: "in" | "out";
  text: string;
}

const POLL_MS = 400;

async function sandbox<Answer>(path: string, body?: object) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/sandbox/${path}`, post);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return (await response.json()) as Answer;
}

function useLines(channel: string, customer: string) {
  const [lines, setLines] = useState<Line[]>([]);
  useEffect(() => {
    let current = true;
    async function poll() {
      const answer = await sandbox<{ items: Line[] }>(
        `chat?${new URLSearchParams({ channel, customer })}`,
      ).catch(() => null);
      if (!current) return;
      if (answer) setLines(answer.items);
      setTimeout(poll, POLL_MS);
    }
    void poll();
    return () => void (current = false);
  }, [channel, customer]);
  return lines;
}

function Chat({ channel: { name: channel, type } }: { channel: Channel }) {
  const [name, setName] = useState(t("Sample Customer", "示例客户"));
  const [from, setFrom] = useState(type === "wechat" ? "oSandboxCustomer" : "15555550199");
  const [text, setText] = useState("");
  const [failed, setFailed] = useState(false);
  const lines = useLines(channel, from);
  const thread = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => thread.current?.scrollTo(0, thread.current.scrollHeight), [lines.length]);

  async function send(words: string) {
    setText("");
    const answer = await sandbox<{ status: number }>("messages", { channel, from, name, text: words }).catch(
      () => null,
    );
    setFailed(answer?.status !== 200);
    if (answer?.status !== 200) setText(words);
  }

  const examples = [
    t("What time do you open?", "你们几点开门？"),
    t("How much is this ring?", "这个多少钱？"),
  ];
  return (
    <>
      <div class="identity">
        <label>
          {t("Your name", "你的名字")}
          <input value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
        <label>
          {type === "wechat" ? "OpenID" : t("Your number", "你的号码")}
          <input value={from} onInput={(event) => setFrom(event.currentTarget.value)} />
        </label>
      </div>
      <div class="lines" ref={thread} role="log" tabIndex={0} aria-label={t("Messages", "消息")}>
        <p class="tip">
          {t(
            "You are the customer. A reply arrives only after someone approves it in the console.",
            "你是客户。有人在控制台批准后，回复才会送达。",
          )}
        </p>
        {lines.map((line) => (
          <p class={line.direction === "in" ? "mine" : "theirs"} dir="auto">
            {line.text}
          </p>
        ))}
        {!lines.length &&
          examples.map((example) => (
            <button class="example" onClick={() => send(example)}>
              {example}
            </button>
          ))}
        {failed && (
          <p class="tip" role="alert">
            {t("Not delivered. Is the server running?", "发送失败，服务器是否在运行？")}
          </p>
        )}
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (text.trim()) void send(text);
        }}
      >
        <input
          aria-label={t("Message", "消息内容")}
          placeholder={t("Message", "消息内容")}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button aria-label={t("Send", "发送")}>
          <SendHorizontal />
        </button>
      </form>
    </>
  );
}

function Phone({ channels }: { channels: Channel[] }) {
  const [chosen, setChosen] = useState(channels.find(({ type }) => type === "whatsapp") ?? channels[0]);
  return (
    <main data-platform={chosen?.type}>
      <header>
        <h1>{t("Sandbox phone", "沙盒手机")}</h1>
        <div>
          {channels.map((channel) => (
            <button aria-pressed={channel === chosen} onClick={() => setChosen(channel)}>
              {platformName(channel.type)} · {channel.name}
            </button>
          ))}
        </div>
      </header>
      {chosen ? (
        <Chat key={chosen.name} channel={chosen} />
      ) : (
        <p class="tip">
          {t("The sandbox has no channel. Add one to the settings.", "沙盒没有渠道，请在设置中添加。")}
        </p>
      )}
    </main>
  );
}

void sandbox<{ items: Channel[] }>("channels").then(({ items }) =>
  render(<Phone channels={items} />, document.getElementById("root")!),
);

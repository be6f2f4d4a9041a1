import { mayReply } from "../api/session";
import { t } from "../i18n/language";
import { route } from "../shell/route";
import { Page, Tabs } from "../ui/layout";
import { Entries } from "./Entries";
import { Files } from "./Files";
import { Proposals } from "./Proposals";
import { Review } from "./Review";
import { Try } from "./Try";

export function Knowledge() {
  const browse = { path: "/knowledge", name: t("Browse", "浏览"), view: Entries };
  const tabs = [
    browse,
    ...(mayReply.value ? [{ path: "/knowledge/try", name: t("Try a question", "试问"), view: Try }] : []),
    { path: "/knowledge/review", name: t("Review", "待复核"), view: Review },
    { path: "/knowledge/proposals", name: t("Proposals", "待采纳"), view: Proposals },
    { path: "/knowledge/files", name: t("Files", "文件"), view: Files },
  ];
  const current = tabs.find(({ path }) => path === route.value.path) ?? browse;
  return (
    <Page
      title={t("Knowledge", "知识库")}
      hint={t("All that drafts are made from.", "所有草稿都以这里的内容为依据。")}
    >
      <Tabs label={t("Knowledge", "知识库")} tabs={tabs} current={current.path} />
      <current.view />
    </Page>
  );
}

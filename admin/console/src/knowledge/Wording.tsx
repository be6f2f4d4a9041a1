import { t } from "../i18n/language";
import { Page } from "../ui/layout";
import { FileEditor } from "./FileEditor";

export const Wording = () => (
  <Page
    title={t("Wording", "措辞")}
    hint={t("How the shop sounds, and what it never says.", "店铺的语气，以及绝不使用的词。")}
  >
    <FileEditor
      path="config/style_card.yaml"
      title={t("Style card", "风格卡")}
      hint={t(
        "Tone, greetings, holding phrases and the details to ask for. It is checked before it is saved.",
        "语气、问候语、稍候话术和需要追问的信息。保存前会先校验。",
      )}
    />
    <FileEditor
      path="config/blocklist.txt"
      title={t("Blocklist", "禁用词表")}
      hint={t(
        "One word or phrase to a line. No reply that holds one can be approved.",
        "每行一个词或短语。含有禁用词的回复无法批准。",
      )}
    />
  </Page>
);

import { Paperclip } from "lucide-preact";

import { API } from "../api/client";
import type { Media } from "../api/types";
import { t } from "../i18n/language";
import { withoutBidi } from "../inbox/customer";
import { Sentence } from "../ui/basics";

export type Attached = Pick<Media, "id" | "mime_type" | "filename"> & Partial<Media>;

export function Attachment({
  file: { id, mime_type, filename, state = "stored", cause },
}: {
  file: Attached;
}) {
  const address = `${API}/media/${id}`;
  const name = withoutBidi(filename ?? "") || t("File", "文件");
  if (state !== "stored") {
    const why = {
      pending: t("Downloading the file…", "正在下载文件…"),
      failed: t("The file could not be downloaded.", "文件下载失败。"),
      erased: t("The file has been erased.", "文件已删除。"),
    };
    return (
      <p class="hint">
        {why[state]} {cause && <Sentence text={cause} />}
      </p>
    );
  }
  const isPicture = /^image\/(jpeg|png|webp|gif)/.test(mime_type);
  return (
    <div class="attachment">
      {mime_type.startsWith("audio/") && <audio controls preload="none" src={address} />}
      {mime_type.startsWith("video/") && <video controls preload="none" src={address} />}
      <a href={address} target="_blank" rel="noreferrer">
        {isPicture && <img src={address} alt="" />}
        <span class="line">
          <Paperclip /> <span class="clip">{name}</span>
        </span>
      </a>
    </div>
  );
}

#pragma once

#include <sys/stat.h>

#include "admin/cli/commands.hpp"
#include "admin/server/folders.hpp"
#include "admin/server/instance.hpp"

namespace countersign {

// The jewellery starter with both channels and a chat model, none of which is ever called.
struct sample_shop {
    scratch_folder folder{std::filesystem::temp_directory_path()};
    instance home = made_in(folder.path());
    shop business = home.make_shop(home.load_materials(shipped_router()));

    static instance made_in(const std::filesystem::path& path) {
        umask(S_IRWXG | S_IRWXO);
        cli::init(path, {.starter = "jewellery"});
        write_file(path / "config/settings.yaml", R"(model: {url: "http://127.0.0.1:1", chat: none}
channels:
  shop: {type: whatsapp, phone_number_id: "106540352242922", app_secret: a, verify_token: b, access_token: c}
  oa: {type: wechat, app_id: wx1, app_secret: a, token: b, aes_key: abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG}
)");
        return instance(path);
    }
};

}  // namespace countersign

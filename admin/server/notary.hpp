#pragma once

#include "admin/server/instance.hpp"
#include "core/audit/export.hpp"
#include "core/audit/verify.hpp"

namespace countersign {

// Signs the audit log with the key in data/audit/, and keeps the latest checkpoint there, apart from the
// database. Any process may use one. Each call blocks, and throws input_error if the log no longer holds that
// checkpoint, since signing would then vouch for a rewrite.
class notary {
public:
    explicit notary(const instance& home)
        : database_(home.database()), folder_(database_.parent_path() / "audit") {}

    // `append` may add entries first. Signs nothing if the last entry is a checkpoint already.
    checkpoint sign(const std::function<void(store::connection&, instant)>& append = {}) const;
    checkpoint rotate_key() const;

    // Logs the export, and signs.
    log_export begin_export(export_format format, const authority& source) const;

    // Adds the instance's own key and checkpoint to what the caller holds.
    audit_verdict verify(anchors trusted) const;

private:
    using signer = std::function<checkpoint(store::connection&, instant, const signing_key&)>;

    checkpoint with_key(const signer& work) const;
    signing_key key_in_force(const std::optional<checkpoint>& last) const;

    std::filesystem::path database_;
    std::filesystem::path folder_;
};

}  // namespace countersign

#include <fmt/core.h>

#include <fstream>
#include <iostream>

#include "admin/cli/commands.hpp"
#include "admin/server/notary.hpp"
#include "core/store/connection.hpp"
#include "core/text/unicode.hpp"

namespace countersign::cli {
namespace {

anchors read_anchors(const verify_options& options) {
    anchors trusted;
    if (!options.key.empty()) {
        const auto key = public_key_from_pem(decode_text_file(read_file(options.key)));
        if (!key) {
            throw input_error(options.key +
                              ": not an Ed25519 public key in PEM, as `countersign audit key` prints it");
        }
        trusted.keys.push_back(*key);
    }
    for (const auto& path : options.checkpoints) {
        auto found = find_checkpoint_lines(decode_text_file(read_file(path)));
        if (found.empty()) {
            throw input_error(path +
                              ": holds no whole checkpoint; one begins with \"countersign checkpoint\"");
        }
        trusted.checkpoints.merge(found);
    }
    return trusted;
}

audit_verdict verify_file(const std::string& path, const anchors& trusted) {
    std::ifstream lines(path, std::ios::binary);
    if (!lines) {
        throw input_error(path + ": cannot be read");
    }
    return verify_export(lines, trusted);
}

}  // namespace

void verify_audit(const folder& home, const verify_options& options) {
    const auto trusted = read_anchors(options);
    const auto verdict =
        options.file.empty() ? notary(instance(home)).verify(trusted) : verify_file(options.file, trusted);
    if (!verdict.fault.empty()) {
        throw std::runtime_error("the audit log does not verify: " + verdict.fault);
    }
    std::cout << fmt::format("The audit log verifies: {} entries, {} approvals, signed through entry {}.\n",
                             verdict.entries, verdict.approvals, verdict.signed_through);
    if (!trusted.checkpoints.empty()) {
        std::cout << fmt::format("Saved checkpoints that it holds: {}.\n", trusted.checkpoints.size());
    }
}

void export_audit(const folder& home, bool as_csv) {
    const instance shop(home);
    auto lines =
        notary(shop).begin_export(as_csv ? export_format::csv : export_format::jsonl, {command_line_user()});
    store::connection database(shop.database(), store::access::read);
    for (std::optional<std::string> piece; std::cout && (piece = lines.next_piece(database));) {
        std::cout << *piece;
    }
}

void print_audit_key(const folder& home, bool rotate) {
    const notary signer{instance(home)};
    std::cout << public_key_to_pem((rotate ? signer.rotate_key() : signer.sign()).key_in_force());
}

void print_checkpoint(const folder& home) { std::cout << notary(instance(home)).sign().line() << '\n'; }

}  // namespace countersign::cli

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// Each command prints its result to standard output, and throws if it fails.
namespace countersign::cli {

using folder = std::filesystem::path;

// init.cpp
struct init_options {
    std::string starter = "empty";
    std::string time_zone;
    std::string hours;
    std::string public_url;
};
void init(const folder& target, const init_options& options);

// serve.cpp
void serve(const folder& home);
void run_sandbox(const folder& home, const std::string& listen);

// people.cpp
struct user_options {
    std::string name;
    std::string role;
    std::vector<std::string> teams;
};
void add_user(const folder& home, const user_options& options, const std::string& password);
void reset_password(const folder& home, const std::string& name, const std::string& password, bool with_totp);
void set_disabled(const folder& home, const std::string& name, bool disabled);
// Gives the part of a one-time sign-in link that follows the console's address.
std::string create_link(const folder& home, const std::string& name);
struct token_options {
    std::string label;
    std::optional<std::int64_t> days;
    bool read_only = false;
};
std::string create_token(const folder& home, const std::string& name, const token_options& options = {});
// How the audit log names whoever is running this command.
std::string command_line_user();

// audit.cpp
struct verify_options {
    std::string file;  // an export, in place of the instance
    std::string key;
    std::vector<std::string> checkpoints;
};
void verify_audit(const folder& home, const verify_options& options = {});
void export_audit(const folder& home, bool as_csv);
void print_audit_key(const folder& home, bool rotate);
void print_checkpoint(const folder& home);

// backup.cpp
void backup(const folder& home, const folder& file);
void restore(const folder& home, const folder& file);

// routing.cpp
void classify(const folder& home);
void check_classifier(const folder& home, const folder& file);
void scan(const folder& home);

// knowledge.cpp
void search_knowledge(const folder& home, const std::string& channel);
void check_knowledge(const folder& home);
void review_knowledge(const folder& home);
void confirm_knowledge(const folder& home, const std::vector<std::string>& ids);
void export_runs(const folder& home);

// owner.cpp
struct period_options {
    std::string from;
    std::string until;
    std::string channel;
    std::string team;
    std::string person;
};
struct copy_options {
    std::string kind = "post";
    std::string brief;
    std::string notes;
    std::int64_t count = 5;
    std::string channel;
};
void print_report(const folder& home, const std::string& name, const period_options& period, bool as_csv);
void print_digest(const folder& home, const period_options& period);
void write_copy(const folder& home, const copy_options& options);
void check_wording(const folder& home, const std::string& file, bool sent, const period_options& period);
void teach(const folder& home, const std::vector<std::string>& questions, const std::string& answer,
           const std::string& valid_until);

// doctor.cpp
void doctor(const folder& home);

// notify.cpp
void test_notifiers(const folder& home);

// demo.cpp
void demo(bool stay_up);

// demo_history.cpp
void add_sample_week(const folder& home);

}  // namespace countersign::cli

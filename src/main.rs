fn main() -> std::process::ExitCode {
    tilehop::run()
}

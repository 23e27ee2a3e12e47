fn main() -> std::process::ExitCode {
    overboard::main()
}

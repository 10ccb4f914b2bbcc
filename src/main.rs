fn main() {
    wavepool::cli::main()
}

from kubectl_ready.cli.main import main

main()

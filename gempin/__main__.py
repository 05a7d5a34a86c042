from gempin.cli import main

main()

from nappy.cli import main

main()

from omnix_sdk.cli import main

raise SystemExit(main())

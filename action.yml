name: cronvet
description: Find the cron schedules that will not run when their author meant
branding:
  icon: clock
  color: orange

inputs:
  paths:
    description: Folders and files to check, one on each line.
    default: .
  fail-on:
    description: The least severity that fails the step. One of error, warning, note or never.
    default: warning
  only-new:
    description: Set to true to report only the findings that the pull request or push adds.
    default: "false"
  sarif-file:
    description: Also write the findings to this file, as SARIF.
    default: ""

outputs:
  errors:
    description: The number of errors.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.check.outputs.warnings }}
  notes:
    description: The number of notes.
    value: ${{ steps.check.outputs.notes }}

runs:
  using: composite
  steps:
    - id: go
      name: Look for Go
      shell: bash
      run: command -v go >/dev/null || echo missing=true >>"$GITHUB_OUTPUT"

    # setup-go changes the caller's later steps too, so it runs only where there is no Go to displace.
    - name: Install Go
      if: steps.go.outputs.missing == 'true'
      uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false

    - name: Build cronvet
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/build.sh"

    # Values go through env. In a script's text they would be code.
    - id: check
      name: Check schedules
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ONLY_NEW: ${{ inputs.only-new }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        MERGE_GROUP_BASE: ${{ github.event.merge_group.base_sha }}
        PUSH_BASE: ${{ github.event.before }}

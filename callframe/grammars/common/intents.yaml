# Labels that ask for no task: a request for something else, a short answer, and call control.
no_task: [other, fragment, control, form_reply, order_reply]
